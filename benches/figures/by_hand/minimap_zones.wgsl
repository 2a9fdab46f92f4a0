fn ring(uv: vec2f, center: vec2f, radius: f32, width: f32) -> f32 {
    let outside = distance(uv, center) - radius;
    let edge = max(outside, -outside - width);
    let slope = vec2f(dpdx(edge), dpdy(edge));
    return saturate(0.5 - edge * inverseSqrt(dot(slope, slope) + 1e-24));
}

@fragment
fn fx_fragment_main(in: Varyings) -> @location(0) vec4f {
    let uv = vec2f(in.uv.x, 1.0 - in.uv.y);
    var color = textureSample(map, fx_sampler_map, in_atlas(in.uv, 0.5 / vec2f(textureDimensions(map))));
    color += ring(uv, params.zone_center, params.zone_radius, params.zone_width) * params.zone_color;
    color += ring(uv, params.safe_center, params.safe_radius, params.safe_width) * params.safe_color;
    return saturate(color) * in.color;
}
