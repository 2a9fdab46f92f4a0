// The sprite's bottom-left corner and size in its atlas. The script gives a Sprite Renderer's in
// the properties, and an Image's in its vertices, with the size negated to tell it from other data.
static float4 fx_rect;
float4 _FxSpriteRect;
float4 _FxSpriteRight;
float4 _FxSpriteUp;
Texture2D _MainTex;
SamplerState sampler_MainTex;
float4 _MainTex_TexelSize;

float4 fx_find_rect(float4 given) {
    return given.z < 0.0 && given.w < 0.0 ? float4(given.xy, -given.zw) : _FxSpriteRect;
}

float3 fx_grown(float3 own, float2 growth) {
    return fx_place(own) + fx_mirror(growth.x * _FxSpriteRight.xyz + growth.y * _FxSpriteUp.xyz);
}

// Stops half a texel short of the edge, so that no neighbour in the atlas bleeds in.
float2 fx_in_sprite(float2 at) {
    float2 margin = 0.5 / _MainTex_TexelSize.zw;
    return fx_rect.xy + clamp(at * fx_rect.zw, margin, fx_rect.zw - margin);
}

// A sprite's padding is transparent.
float4 fx_trim(float4 texel, float2 at) {
    return all(at == saturate(at)) ? texel : (float4)0.0;
}

int _UIVertexColorAlwaysGammaSpace;

// A canvas may leave its colours in sRGB. Only a Sprite Renderer is told its height.
float4 fx_tint(float4 given) {
    bool is_srgb = _UIVertexColorAlwaysGammaSpace != 0 && all(_FxSpriteUp == 0.0);
    return is_srgb ? fx_from_gamma(given) : given;
}

float4 _ClipRect;

float _UIMaskSoftnessX;

float _UIMaskSoftnessY;

// How much of a point on the canvas a Rect Mask 2D lets through.
float fx_rect_mask(float2 at) {
#if defined(UNITY_UI_CLIP_RECT)
    float2 inside = min(at - _ClipRect.xy, _ClipRect.zw - at);
    float2 edge = 0.5 * float2(_UIMaskSoftnessX, _UIMaskSoftnessY) + fwidth(at);
    float2 shown = saturate(inside / edge);
    return shown.x * shown.y;
#else
    return 1.0;
#endif
}

// As the graphic of a Mask, the effect marks the stencil only where it shows.
void fx_shape_mask(float opacity) {
#if defined(UNITY_UI_ALPHACLIP)
    clip(opacity - 0.001);
#endif
}
