// The sign that makes ddy point up the screen, on any graphics API and render target.
static float fx_upward;

float4 _FxLightDirection;

float4 _FxLightColor;

float4 _FxAmbient;

// Between Unity's left-handed world and the graph's right-handed one.
float3 fx_mirror(float3 at) {
    return float3(at.xy, -at.z);
}

float3 fx_place(float3 own) {
    return fx_mirror(mul(UNITY_MATRIX_M, float4(own, 1.0)).xyz);
}

float3 fx_unity_normal(float3 own) {
#if defined(FX_URP)
    return TransformObjectToWorldNormal(own);
#else
    return UnityObjectToWorldNormal(own);
#endif
}

// In a mirror, a cross product changes its sign.
float4 fx_tangent(float4 own) {
    float3 along = normalize(mul(UNITY_MATRIX_M, float4(own.xyz, 0.0)).xyz);
    return float4(fx_mirror(along), unity_WorldTransformParams.w < 0.0 ? own.w : -own.w);
}

// The graph's matrices hold their axes in rows.
float4x4 fx_transform() {
    float4x4 axes = transpose(UNITY_MATRIX_M);
    float4 flip = float4(1.0, 1.0, -1.0, 1.0);
    return float4x4(axes[0] * flip, axes[1] * flip, -axes[2] * flip, axes[3] * flip);
}

// Unity's own third axis points forward or back, depending on the pipeline and on stereo.
float4x4 fx_camera() {
    float4x4 axes = transpose(unity_CameraToWorld);
    float3 right = fx_mirror(axes[0].xyz);
    float3 up = fx_mirror(axes[1].xyz);
    float4 eye = float4(fx_mirror(_WorldSpaceCameraPos), 1.0);
    return float4x4(float4(right, 0.0), float4(up, 0.0), float4(cross(right, up), 0.0), eye);
}

float3 fx_sun_direction() {
#if defined(FX_URP)
    return _MainLightPosition.xyz;
#else
    return _WorldSpaceLightPos0.xyz;
#endif
}

#if !defined(FX_URP)
#include "UnityLightingCommon.cginc"
#endif
float4 fx_sun_color() {
#if defined(FX_URP)
    return _MainLightColor;
#else
    return _LightColor0;
#endif
}

// The ambient probe's mean over all directions.
float3 fx_ambient() {
    float3 level = float3(unity_SHAr.w, unity_SHAg.w, unity_SHAb.w);
    return level + float3(unity_SHBr.z, unity_SHBg.z, unity_SHBb.z) / 3.0;
}

float4 fx_project(float3 at) {
    return mul(UNITY_MATRIX_VP, float4(at, 1.0));
}

// Screen UV, times the third number. Unity turns the projection over to draw into some textures.
float3 fx_on_screen(float4 projected) {
    float2 upright = float2(projected.x, UNITY_MATRIX_P[1][1] < 0.0 ? -projected.y : projected.y);
    return float3(0.5 * (upright + projected.w), projected.w);
}

#if defined(FX_URP) && defined(FX_SHADOW)
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Shadows.hlsl"
    float3 _LightDirection;
    float3 _LightPosition;
#endif
float4 fx_project_solid(float3 at, float3 own_normal) {
#if !defined(FX_SHADOW)
    return fx_project(at);
#elif defined(FX_URP)
    float3 toward = _LightDirection;
#if defined(_CASTING_PUNCTUAL_LIGHT_SHADOW)
    toward = normalize(_LightPosition - at);
#endif
    float4 projected = fx_project(ApplyShadowBias(at, fx_unity_normal(own_normal), toward));
    // What stands before the light's near plane still casts a shadow.
#if UNITY_REVERSED_Z
    projected.z = min(projected.z, projected.w * UNITY_NEAR_CLIP_VALUE);
#else
    projected.z = max(projected.z, projected.w * UNITY_NEAR_CLIP_VALUE);
#endif
    return projected;
#else
    float4 own = mul(unity_WorldToObject, float4(at, 1.0));
    return UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(own, own_normal));
#endif
}

// The shadow and depth passes share the solid pass's code, and keep only its shape.
float4 fx_solid(float4 rgba, float depth, float3 facing) {
#if defined(FX_NORMALS) && defined(_GBUFFER_NORMALS_OCT)
    return float4(PackFloat2To888(saturate(0.5 * PackNormalOctQuadEncode(normalize(facing)) + 0.5)), 0.0);
#elif defined(FX_NORMALS)
    return float4(normalize(facing), 0.0);
#elif defined(FX_DEPTH) || defined(FX_SHADOW)
    return (float4)depth;
#else
    return rgba;
#endif
}

#if defined(FX_URP)
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#else
    UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);
#endif
float4 fx_depth_at(float2 at) {
#if defined(FX_URP)
    float stored = SampleSceneDepth(at);
#else
    float stored = SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, at);
#endif
    float in_perspective = 1.0 / (_ZBufferParams.z * stored + _ZBufferParams.w);
#if UNITY_REVERSED_Z
    stored = 1.0 - stored;
#endif
    float in_parallel = lerp(_ProjectionParams.y, _ProjectionParams.z, stored);
    return (float4)(unity_OrthoParams.w > 0.5 ? in_parallel : in_perspective);
}

#if defined(FX_URP)
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"
#else
    UNITY_DECLARE_SCREENSPACE_TEXTURE(_FxSceneColor);
#endif
float3 fx_color_at(float2 at) {
#if defined(FX_URP)
    return SampleSceneColor(at);
#else
    // A grabbed picture lies as its target does.
#if UNITY_UV_STARTS_AT_TOP
    at.y = UNITY_MATRIX_P[1][1] < 0.0 ? at.y : 1.0 - at.y;
#endif
    return UNITY_SAMPLE_SCREENSPACE_TEXTURE(_FxSceneColor, at).rgb;
#endif
}

// With antialiasing, the built-in pipeline may hand over the picture upside down.
#if !defined(FX_URP)
    float4 _MainTex_TexelSize;
float2 fx_upright(float2 at) {
    return float2(at.x, _MainTex_TexelSize.y < 0.0 ? 1.0 - at.y : at.y);
}
#endif

#if defined(FX_URP)
    TEXTURE2D_X(_BlitTexture);
    SamplerState fx_linear_clamp_sampler;
#else
    UNITY_DECLARE_SCREENSPACE_TEXTURE(_MainTex);
#endif
float3 fx_picture_at(float2 at) {
#if defined(FX_URP)
    return SAMPLE_TEXTURE2D_X_LOD(_BlitTexture, fx_linear_clamp_sampler, at, 0.0).rgb;
#else
    return UNITY_SAMPLE_SCREENSPACE_TEXTURE(_MainTex, fx_upright(at)).rgb;
#endif
}
