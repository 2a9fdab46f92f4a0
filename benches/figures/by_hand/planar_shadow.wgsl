// The first pass is lit_texture.wgsl.

struct Shadow {
    @builtin(position) clip: vec4f,
    @location(0) height: f32,
}

@vertex
fn fx_vertex_shadow(mesh: FxVertex) -> Shadow {
    let world = fx_scene.world_from_object * vec4f(mesh.position, 1.0);
    let height = world.y - params.ground_y;
    let angle = radians(params.shadow_angle);
    let light = fx_scene.light_direction.xz;
    let away = -light * inverseSqrt(dot(light, light) + 1e-10);
    let heading = select(vec2f(-sin(angle), cos(angle)), away, params.follow_light != 0.0);
    let landed = world.xz + heading * (height * params.shadow_length);
    return Shadow(fx_scene.clip_from_world * vec4f(landed.x, params.ground_y, landed.y, 1.0), height);
}

@fragment
fn fx_fragment_shadow(in: Shadow) -> @location(0) vec4f {
    if in.height < 0.0 {
        discard;
    }
    return params.shadow_color;
}
