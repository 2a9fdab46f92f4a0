fn fx_model_has(flag: u32) -> bool {
    return (fx_base::material.flags & flag) != 0u;
}

fn fx_gradients(uv: vec2f) -> vec4f {
    return vec4f(dpdx(uv), dpdy(uv));
}

struct FxModelUv {
    uv: vec2f,
    per_x: vec2f,
    per_y: vec2f,
}

fn fx_model_uv(uv: vec2f, gradients: vec4f) -> FxModelUv {
    let transform = fx_base::material.uv_transform;
    let scaled = mat2x2f(transform[0].xy, transform[1].xy) * exp2(view.mip_bias);
    return FxModelUv((transform * vec3f(uv, 1.0)).xy, scaled * gradients.xy, scaled * gradients.zw);
}

// The second UV, moved as far as a warp has moved the first.
fn fx_model_uv2(uv: vec2f, gradients: vec4f) -> FxModelUv {
    return fx_model_uv(uv - fx_point.uv + fx_point.uv2, gradients);
}

fn fx_model_color(uv: vec2f, gradients: vec4f) -> vec4f {
    var color = fx_base::material.base_color * fx_point.color;
#ifdef VERTEX_UVS
#ifdef STANDARD_MATERIAL_BASE_COLOR_UV_B
    let at = fx_model_uv2(uv, gradients);
#else
    let at = fx_model_uv(uv, gradients);
#endif
    if fx_model_has(fx_types::STANDARD_MATERIAL_FLAGS_BASE_COLOR_TEXTURE_BIT) {
        color *= textureSampleGrad(fx_base::base_color_texture, fx_base::base_color_sampler, at.uv, at.per_x, at.per_y);
    }
#endif
    let mode = fx_base::material.flags & fx_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_RESERVED_BITS;
    if mode == fx_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_OPAQUE {
        color.a = 1.0;
    } else if mode == fx_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_MASK
        || mode == fx_types::STANDARD_MATERIAL_FLAGS_ALPHA_MODE_ALPHA_TO_COVERAGE {
        color.a = step(fx_base::material.alpha_cutoff, color.a);
    }
    return color;
}

// As in Bevy, a normal map needs the mesh's own tangents.
fn fx_model_normal(uv: vec2f, gradients: vec4f) -> vec3f {
    var normal = normalize(fx_point.normal);
#ifdef VERTEX_UVS
#ifdef VERTEX_TANGENTS
#ifdef STANDARD_MATERIAL_NORMAL_MAP
#ifdef STANDARD_MATERIAL_NORMAL_MAP_UV_B
    let at = fx_model_uv2(uv, gradients);
#else
    let at = fx_model_uv(uv, gradients);
#endif
    let texel = textureSampleGrad(fx_base::normal_map_texture, fx_base::normal_map_sampler, at.uv, at.per_x, at.per_y);
    let axes = fx_pbr::calculate_tbn_mikktspace(fx_point.normal, fx_point.tangent);
    normal = fx_pbr::apply_normal_mapping(fx_base::material.flags, axes, false, true, texel.rgb);
#endif
#endif
#endif
    return normal;
}

fn fx_model_metallic_roughness(uv: vec2f, gradients: vec4f) -> vec2f {
    var shares = vec2f(fx_base::material.metallic, fx_base::material.perceptual_roughness);
#ifdef VERTEX_UVS
#ifdef STANDARD_MATERIAL_METALLIC_ROUGHNESS_UV_B
    let at = fx_model_uv2(uv, gradients);
#else
    let at = fx_model_uv(uv, gradients);
#endif
    if fx_model_has(fx_types::STANDARD_MATERIAL_FLAGS_METALLIC_ROUGHNESS_TEXTURE_BIT) {
        shares *= textureSampleGrad(fx_base::metallic_roughness_texture, fx_base::metallic_roughness_sampler, at.uv, at.per_x, at.per_y).bg;
    }
#endif
    return shares;
}

fn fx_model_emission(uv: vec2f, gradients: vec4f) -> vec3f {
    var color = fx_base::material.emissive.rgb * mix(1.0, view.exposure, fx_base::material.emissive.a);
#ifdef VERTEX_UVS
#ifdef STANDARD_MATERIAL_EMISSIVE_UV_B
    let at = fx_model_uv2(uv, gradients);
#else
    let at = fx_model_uv(uv, gradients);
#endif
    if fx_model_has(fx_types::STANDARD_MATERIAL_FLAGS_EMISSIVE_TEXTURE_BIT) {
        color *= textureSampleGrad(fx_base::emissive_texture, fx_base::emissive_sampler, at.uv, at.per_x, at.per_y).rgb;
    }
#endif
    return select(color, vec3f(), fx_model_has(fx_types::STANDARD_MATERIAL_FLAGS_UNLIT_BIT));
}

fn fx_model_occlusion(uv: vec2f, gradients: vec4f) -> f32 {
#ifdef VERTEX_UVS
#ifdef STANDARD_MATERIAL_OCCLUSION_UV_B
    let at = fx_model_uv2(uv, gradients);
#else
    let at = fx_model_uv(uv, gradients);
#endif
    if fx_model_has(fx_types::STANDARD_MATERIAL_FLAGS_OCCLUSION_TEXTURE_BIT) {
        return textureSampleGrad(fx_base::occlusion_texture, fx_base::occlusion_sampler, at.uv, at.per_x, at.per_y).r;
    }
#endif
    return 1.0;
}

// What the `StandardMaterial` would hand to Bevy's lighting, with the pass's values in place of its own.
#ifndef PREPASS_PIPELINE
fn fx_pbr_input(albedo: vec3f, normal: vec3f, metallic: f32, roughness: f32, emission: vec3f, occlusion: f32) -> fx_types::PbrInput {
    var in: bevy_pbr::forward_io::VertexOutput;
    in.position = fx_point.pixel;
    in.world_position = vec4f(fx_point.position, 1.0);
    in.world_normal = fx_point.facing_normal;
    in.instance_index = fx_point.instance;
#ifdef VERTEX_UVS_A
    in.uv = fx_point.uv;
#endif
#ifdef VERTEX_UVS_B
    in.uv_b = fx_point.uv2;
#endif
#ifdef VERTEX_TANGENTS
    in.world_tangent = fx_point.tangent;
#endif
    var pbr = bevy_pbr::pbr_fragment::pbr_input_from_standard_material(in, true);
    pbr.material.base_color = vec4f(albedo, 1.0);
    pbr.material.metallic = metallic;
    pbr.material.perceptual_roughness = roughness;
    pbr.material.emissive = vec4f(emission, 0.0);
    pbr.N = normal;
    // Bevy keeps a model's own occlusion off its reflections, so they take only what the pass adds.
    let added = saturate((occlusion + 1e-4) / (pbr.diffuse_occlusion.g + 1e-4));
    pbr.diffuse_occlusion = vec3f(occlusion);
#ifdef SCREEN_SPACE_AMBIENT_OCCLUSION
    let open = textureLoad(fx_view::screen_space_ambient_occlusion_texture, vec2i(in.position.xy), 0).r;
    let layer = fx_layer(normal, pbr.V, roughness);
    pbr.diffuse_occlusion = min(pbr.diffuse_occlusion, bevy_pbr::ssao_utils::ssao_multibounce(open, albedo));
    pbr.specular_occlusion = saturate(pow(layer.NdotV + open, exp2(-16.0 * layer.roughness - 1.0)) - 1.0 + open);
#endif
    pbr.specular_occlusion *= added;
    bevy_pbr::decal::clustered::apply_decals(&pbr);
    return pbr;
}
#endif

// A part whose own material is unlit stays so.
#ifndef PREPASS_PIPELINE
fn fx_standard_light(pbr: fx_types::PbrInput) -> vec3f {
    if fx_model_has(fx_types::STANDARD_MATERIAL_FLAGS_UNLIT_BIT) {
        return pbr.material.base_color.rgb + pbr.material.emissive.rgb;
    }
    return fx_pbr::apply_pbr_lighting(pbr).rgb;
}
#endif

// All but the lights: emission, the ambient light, lightmaps, irradiance volumes and environment maps.
#ifndef PREPASS_PIPELINE
fn fx_indirect_light(pbr: fx_types::PbrInput, near: fx_clusters::ClusterableObjectIndexRanges) -> vec3f {
    let albedo = pbr.material.base_color.rgb;
    let layer = fx_layer(pbr.N, pbr.V, pbr.material.perceptual_roughness);
    let diffuse = albedo * (1.0 - pbr.material.metallic);
    let f0 = fx_pbr::calculate_F0(albedo, pbr.material.metallic, pbr.material.reflectance);
    var light = bevy_pbr::ambient::ambient_light(
        pbr.world_position, pbr.N, pbr.V, layer.NdotV, diffuse, f0, layer.perceptual_roughness, pbr.diffuse_occlusion);
    var cluster = near;
    var is_baked = false;
#ifdef LIGHTMAP
    light = light * f32(fx_view::lights.ambient_light_affects_lightmapped_meshes) + pbr.lightmap_light * diffuse;
    is_baked = true;
#else ifdef IRRADIANCE_VOLUME
    light += bevy_pbr::irradiance_volume::irradiance_volume_light(fx_point.position, pbr.N, &cluster) * diffuse * pbr.diffuse_occlusion;
    is_baked = true;
#endif
#ifdef ENVIRONMENT_MAP
    var surface: fx_lighting::LightingInput;
    surface.layers[0] = layer;
#ifdef STANDARD_MATERIAL_CLEARCOAT
    surface.layers[1] = fx_layer(pbr.clearcoat_N, pbr.V, pbr.material.clearcoat_perceptual_roughness);
    surface.clearcoat_strength = pbr.material.clearcoat;
#endif
    surface.P = fx_point.position;
    surface.V = pbr.V;
    surface.diffuse_color = diffuse;
    surface.metallic = pbr.material.metallic;
    surface.F0_dielectric = fx_pbr::calculate_F0_dielectric(pbr.material.reflectance);
    surface.F0_metallic = albedo;
    surface.F_ab = fx_lighting::F_AB(layer.perceptual_roughness, layer.NdotV);
    let sky = bevy_pbr::environment_map::environment_map_light(&surface, &cluster, is_baked);
    light += sky.diffuse * pbr.diffuse_occlusion + sky.specular * pbr.specular_occlusion;
#endif
    return light * view.exposure + pbr.material.emissive.rgb;
}
#endif

// Bevy's own fog, tone mapping and dither.
#ifndef PREPASS_PIPELINE
fn fx_finish(surface: fx_types::PbrInput, color: vec4f, takes_fog: bool) -> vec4f {
    var pbr = surface;
    if !takes_fog {
        pbr.material.flags &= ~fx_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    }
    return fx_pbr::main_pass_post_lighting_processing(pbr, color);
}
#endif
