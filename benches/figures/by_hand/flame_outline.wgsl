const flip = vec2f(1.0, -1.0);

fn flame(uv: vec2f, margin: vec2f, scale: f32, speed: vec2f, sway: vec2f) -> f32 {
    let at = (uv - 0.5) * scale + 0.5;
    let scrolled = (at - vec2f(0.0, 1.0)) * params.noise_tiling + fract(speed * fx_scene.time) * flip;
    let push = textureSample(noise, fx_sampler_noise, scrolled).rg - 0.5;
    return textureSample(sprite, fx_sampler_sprite, in_atlas(at + push * sway * flip, margin)).a;
}

@fragment
fn fx_fragment_main(in: Varyings) -> @location(0) vec4f {
    let margin = 0.5 / vec2f(textureDimensions(sprite));
    let outer = flame(in.uv, margin, params.outer_scale, params.outer_speed, params.outer_sway);
    let inner = flame(in.uv, margin, params.inner_scale, params.inner_speed, params.inner_sway);
    let body = textureSample(sprite, fx_sampler_sprite, in_atlas(in.uv, margin));
    let fire = mix(params.outer_color.rgb, params.inner_color.rgb, inner);
    let alpha = mix(saturate(outer + inner), 1.0, body.a);
    return vec4f(mix(fire, body.rgb, body.a / max(alpha, 1e-6)), alpha) * params.tint * in.color;
}
