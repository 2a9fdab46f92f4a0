// gives 1.75, 3.75, 2.5, 3.5: matrices are by rows
void f_float(float2 uv, out float4 Out) {
    float2x2 m = {1, 2, 3, 4};
    Out = float4(mul(m, uv), mul(uv, m));
}

// gives 2, 9, 22, 3: components of matrices, and * on each
float4 f(float2 uv) {
    float3x3 wide = float3x3(1, 2, 0, 3, 4, 0, 0, 0, uv.x);
    float2x2 m = (float2x2)wide;
    wide._m22 = m[1].x;
    return float4(m._12, (m * m)._m10, mul(m, m)[1][1], wide._33);
}

// gives 0.25, 2.75, 1, 3.5: truncation, broadcast and casts
half4 f(real2 uv) {
    float4 wide = uv.xyxy;
    float first = wide;
    float3 filled = 2;
    float2 sum = filled + uv;
    int cut = -uv.y - 1;
    return half4(first, sum.y, -(float)cut * 1.xx.y, (int)3.9 + 7 % 2 / 2.0h);
}

// gives 1, 0, 5, -0.25: comparisons and ?: work on each component
float4 f(float2 uv) {
    float2 low = uv < 0.5;
    float2 picked = uv == 0.25 ? 4 : 5;
    if (!any(uv)) return 0;
    return float4(low, picked.y, fmod(-uv.x, 1));
}

// gives 6, 3, 0.5, 3.14159: static, attributes, default arguments and Unity's macros
#ifndef MINE_INCLUDED
#define MINE_INCLUDED
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl"
static const float weights[3] = {1, 2, 3};
static int calls = 0;
CBUFFER_START(UnityPerMaterial)
float _Strength = 0.5;
CBUFFER_END
struct Sum { float total : TEXCOORD0; float3 rest; };
inline void add(in out Sum sum, float more, float scale = 1) { sum.total += more * scale; calls++; }
float4 unused(UnityTextureCube cube) { return cube.Sample(0); }
void f_half(out half4 Out) {
    Sum sum = (Sum)0;
    [unroll] for (uint i = 0; i < 3; ++i) add(sum, weights[i]);
#ifdef SHADERGRAPH_PREVIEW
    Out = 0;
#else
    UNITY_BRANCH if (calls) Out = half4(sum.total, calls, _Strength, PI);
#endif
}
#endif

// gives 0.75, 0: a case's variables in the next case of HLSL
float2 f(float2 uv) {
    float calls = 0;
    switch ((int)(uv.y * 2)) {
        case 0: const float first = calls++; float picked = first; return picked;
        case 1: picked = uv.y; return float2(picked, calls);
    }
    return -1;
}

// gives 0.625, 1, 0, 2: intrinsics
float4 f(float2 uv) {
    float sine, cosine;
    sincos(frac(uv.x * 4), sine, cosine);
    return float4(lerp(uv, 1, 0.5).x, saturate(cosine * 3), sine + atan2(0, uv.x), rsqrt(uv.x));
}
