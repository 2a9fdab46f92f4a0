float3 fx_decode(float3 srgb) {
    float3 curve = pow(max(srgb + 0.055, 0.0) / 1.055, 2.4);
    return lerp(curve, srgb / 12.92, step(srgb, 0.04045));
}

float3 fx_encode(float3 light) {
    float3 curve = 1.055 * pow(max(light, 0.0), 1.0 / 2.4) - 0.055;
    return lerp(curve, light * 12.92, step(light, 0.0031308));
}

// From the project's colour space.
float4 fx_linear(float4 rgba) {
#if defined(UNITY_COLORSPACE_GAMMA)
    rgba.rgb = fx_decode(rgba.rgb);
#endif
    return rgba;
}

// From the project's colour space.
float4 fx_gamma(float4 rgba) {
#if !defined(UNITY_COLORSPACE_GAMMA)
    rgba.rgb = fx_encode(rgba.rgb);
#endif
    return rgba;
}

// To the project's colour space.
float4 fx_from_linear(float4 rgba) {
#if defined(UNITY_COLORSPACE_GAMMA)
    rgba.rgb = fx_encode(rgba.rgb);
#endif
    return rgba;
}

// To the project's colour space.
float4 fx_from_gamma(float4 rgba) {
#if !defined(UNITY_COLORSPACE_GAMMA)
    rgba.rgb = fx_decode(rgba.rgb);
#endif
    return rgba;
}
