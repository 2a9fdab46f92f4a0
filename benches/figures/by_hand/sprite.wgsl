// What the two sprite effects share. Here v points down, as it does in textures.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn fx_vertex_main(mesh: FxVertex) -> Varyings {
    let world = fx_scene.world_from_object * vec4f(mesh.position, 1.0);
    return Varyings(fx_scene.clip_from_world * world, mesh.uv, mesh.color);
}

fn in_atlas(uv: vec2f, margin: vec2f) -> vec2f {
    let rect = fx_scene.sprite_rect;
    return rect.xy + clamp(uv * rect.zw, margin, rect.zw - margin);
}
