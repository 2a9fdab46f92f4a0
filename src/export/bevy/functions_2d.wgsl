struct FxMeshVertex {
    @builtin(instance_index) instance_index: u32,
    @location(0) position: vec3f,
    @location(2) uv: vec2f,
#ifdef VERTEX_COLORS
    @location(4) color: vec4f,
#endif
}

struct FxVertex {
    position: vec3f,
    normal: vec3f,
    tangent: vec4f,
    uv: vec2f,
    color: vec4f,
}

fn fx_world_from_object(instance: u32) -> mat4x4f {
    var transform = fx_mesh::get_world_from_local(instance);
    transform[3] = vec4f(transform[3].xyz / fx_pixels_per_unit, 1.0);
    return transform;
}

fn fx_pose(vertex: FxMeshVertex) -> FxVertex {
    let transform = fx_world_from_object(vertex.instance_index);
    var out: FxVertex;
    out.position = (transform * vec4f(vertex.position * fx_growth / fx_pixels_per_unit, 1.0)).xyz;
    out.normal = vec3f(0.0, 0.0, 1.0);
    out.tangent = vec4f(normalize(transform[0].xyz), sign(determinant(transform)));
    out.uv = (fx_flip(vertex.uv) - 0.5) * fx_growth + 0.5;
    out.color = params.vertex_color;
#ifdef VERTEX_COLORS
    out.color *= vertex.color;
#endif
    return out;
}

// A camera may blend in sRGB or Oklab instead of linear light.
fn fx_for_camera(light: vec4f) -> vec4f {
#ifdef SRGB_OUTPUT
    return fx_encode(light);
#else ifdef OKLAB_OUTPUT
    return vec4f(bevy_render::color_operations::linear_rgb_to_oklab(light.rgb), light.a);
#else
    return light;
#endif
}
