/// Rings
/// Bands round a point.
/// @in center = (0.4, 0.6) as point: Where they start.
/// @in style = Soft | Hard: Their edges.
/// @out wave: From 0 to 1.
fn rings(uv: vec2f, center: vec2f, style: i32) -> f32 {
    let wave = sine_wave(distance(uv, center) * 3.0);
    return select(wave, smoothstep(0.3, 0.7, wave), style == 1);
}
