// Cocos's v points down, and the graph's up.
vec2 fx_flip(vec2 at) {
    return vec2(at.x, 1.0 - at.y);
}

vec4 fx_decode(vec4 srgb) {
    vec3 curve = pow((max(srgb.rgb, 0.0) + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(curve, srgb.rgb / 12.92, step(srgb.rgb, vec3(0.04045))), srgb.a);
}

vec4 fx_encode(vec4 light) {
    vec3 curve = 1.055 * pow(max(light.rgb, 0.0), vec3(1.0 / 2.4)) - 0.055;
    return vec4(mix(curve, light.rgb * 12.92, step(light.rgb, vec3(0.0031308))), light.a);
}

// WebGL 1 cannot ask, so it takes the size as known from elsewhere.
vec2 fx_texels(sampler2D image, vec2 known) {
#if __VERSION__ >= 300
    return vec2(textureSize(image, 0));
#else
    return known;
#endif
}

// The projection's scale, however it is flipped or turned for the device.
vec2 fx_zoom() {
    return vec2(length(cc_matProj[0].xy), length(cc_matProj[1].xy));
}

// As bright as the light makes a white matt surface of Cocos's own.
vec4 fx_sun() {
    return fx_decode(cc_mainLitColor) * (cc_mainLitColor.w / 3.14159265);
}

// The mean of the sky and the ground.
vec4 fx_ambient() {
    return (fx_decode(cc_ambientSky) + fx_decode(cc_ambientGround)) * (0.5 * cc_ambientSky.w);
}
