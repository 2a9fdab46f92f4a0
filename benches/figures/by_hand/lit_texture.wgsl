struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) to_eye: vec3f,
    @location(2) normal: vec3f,
}

@vertex
fn fx_vertex_lit(mesh: FxVertex) -> Varyings {
    let model = fx_scene.world_from_object;
    let world = model * vec4f(mesh.position, 1.0);
    let cofactors = mat3x3f(
        cross(model[1].xyz, model[2].xyz),
        cross(model[2].xyz, model[0].xyz),
        cross(model[0].xyz, model[1].xyz),
    );
    let normal = normalize(cofactors * mesh.normal) * sign(dot(cofactors[0], model[0].xyz));
    let uv = vec2f(mesh.uv.x, 1.0 - mesh.uv.y) * params.tiling + params.offset;
    let to_eye = fx_scene.camera_position - world.xyz;
    return Varyings(fx_scene.clip_from_world * world, vec2f(uv.x, 1.0 - uv.y), to_eye, normal);
}

@fragment
fn fx_fragment_lit(in: Varyings) -> @location(0) vec4f {
    let albedo = textureSample(main_tex, fx_sampler_main_tex, in.uv).rgb * params.color.rgb;
    let normal = normalize(in.normal);
    let light = fx_scene.light_direction;
    let shine = pow(saturate(dot(normal, normalize(light + normalize(in.to_eye)))), params.gloss);
    let direct = (dot(normal, light) * 0.5 + 0.5) * albedo + shine * params.specular.rgb;
    return vec4f(fx_scene.light_color * direct + fx_scene.ambient_color * albedo, 1.0);
}
