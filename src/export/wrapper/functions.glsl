// Stops half a texel short of the sprite's edge, so that no neighbour in the atlas bleeds in.
vec2 fx_in_sprite(vec2 at, vec2 texels) {
    vec2 margin = 0.5 / texels;
    return fx_sprite_rect.xy + clamp(at * fx_sprite_rect.zw, margin, fx_sprite_rect.zw - margin);
}

// A sprite's padding is transparent.
vec4 fx_trim(vec4 texel, vec2 at) {
    return at == clamp(at, 0.0, 1.0) ? texel : vec4(0.0);
}

vec4 fx_decode(vec4 srgb) {
    vec3 curve = pow((max(srgb.rgb, 0.0) + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(curve, srgb.rgb / 12.92, lessThanEqual(srgb.rgb, vec3(0.04045))), srgb.a);
}

vec4 fx_encode(vec4 light) {
    vec3 curve = 1.055 * pow(max(light.rgb, 0.0), vec3(1.0 / 2.4)) - 0.055;
    return vec4(mix(curve, light.rgb * 12.92, lessThanEqual(light.rgb, vec3(0.0031308))), light.a);
}

// The inverse transpose keeps normals right under any scale.
vec3 fx_world_normal(mat4 transform, vec3 own) {
    return normalize(transpose(inverse(mat3(transform))) * own);
}

vec4 fx_world_tangent(mat4 transform, vec4 own) {
    return vec4(normalize(mat3(transform) * own.xyz), own.w * sign(determinant(mat3(transform))));
}
