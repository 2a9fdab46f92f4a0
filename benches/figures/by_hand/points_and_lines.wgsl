@vertex
fn fx_vertex_main(mesh: FxVertex) -> @builtin(position) vec4f {
    return fx_scene.clip_from_world * (fx_scene.world_from_object * vec4f(mesh.position, 1.0));
}

@fragment
fn fx_fragment_main(@builtin(position) clip: vec4f) -> @location(0) vec4f {
    let size = fx_scene.screen_size;
    let pixel = vec2f(clip.x, size.y - clip.y);
    let from_a = pixel - params.point_a * size;
    let from_b = pixel - params.point_b * size;
    let along = from_a - from_b;
    let span = dot(along, along);
    let off_line = abs(along.x * from_a.y - along.y * from_a.x) * inverseSqrt(span);
    let outside = vec3f(
        select(1e9, off_line - 0.5 * params.line_width, span > 0.0),
        length(from_a) - params.radius,
        length(from_b) - params.radius,
    );
    let t = saturate(outside / max(params.antialias, 1e-6));
    let bare = 1.0 - params.color.a * (1.0 - t * t * (3.0 - 2.0 * t));
    return vec4f(mix(params.color.rgb, params.background.rgb, bare.x * bare.y * bare.z), 1.0);
}
