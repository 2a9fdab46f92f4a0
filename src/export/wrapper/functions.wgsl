// The graph's v points up, and that of textures and meshes here points down.
fn fx_flip(at: vec2f) -> vec2f {
    return vec2f(at.x, 1.0 - at.y);
}

// From the bottom-left, as the graph sees it.
fn fx_sprite_rect() -> vec4f {
    let rect = fx_atlas_rect();
    return vec4f(rect.x, 1.0 - rect.y - rect.w, rect.zw);
}

// Stops half a texel short of the sprite's edge, so that no neighbour in the atlas bleeds in.
fn fx_in_sprite(at: vec2f, texels: vec2f) -> vec2f {
    let rect = fx_atlas_rect();
    let margin = 0.5 / texels;
    return rect.xy + clamp(at * rect.zw, margin, rect.zw - margin);
}

// A sprite's padding is transparent.
fn fx_trim(texel: vec4f, at: vec2f) -> vec4f {
    return select(vec4f(0.0), texel, all(at == saturate(at)));
}

fn fx_decode(srgb: vec4f) -> vec4f {
    let curve = pow((max(srgb.rgb, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, srgb.rgb / 12.92, srgb.rgb <= vec3f(0.04045)), srgb.a);
}

fn fx_encode(light: vec4f) -> vec4f {
    let curve = 1.055 * pow(max(light.rgb, vec3f(0.0)), vec3f(1.0 / 2.4)) - 0.055;
    return vec4f(select(curve, light.rgb * 12.92, light.rgb <= vec3f(0.0031308)), light.a);
}
