#if defined(FX_LIT) && !defined(FX_URP)
struct FxLighting {
    half3 probe : FX_PROBE;
    float4 lightmaps : FX_LIGHTMAPS;
    float4 in_shadow_map : FX_SHADOW_MAP;
};

FxLighting fx_lighting_of_vertex(float3 at, float3 normal, float2 baked_uv, float2 dynamic_uv) {
    FxLighting lighting = (FxLighting)0;
#if UNITY_SHOULD_SAMPLE_SH && !defined(LIGHTMAP_ON)
#if defined(VERTEXLIGHT_ON)
    lighting.probe = Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0,
        unity_LightColor[0].rgb, unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
        unity_4LightAtten0, at, normal);
#endif
    lighting.probe = ShadeSHPerVertex(normal, lighting.probe);
#endif
#if defined(LIGHTMAP_ON) || defined(SHADOWS_SHADOWMASK)
    lighting.lightmaps.xy = baked_uv * unity_LightmapST.xy + unity_LightmapST.zw;
#endif
#if defined(DYNAMICLIGHTMAP_ON)
    lighting.lightmaps.zw = dynamic_uv * unity_DynamicLightmapST.xy + unity_DynamicLightmapST.zw;
#endif
#if defined(SHADOWS_SCREEN) || defined(SHADOWS_DEPTH)
    lighting.in_shadow_map = fx_in_shadow_map(at);
#endif
    return lighting;
}

// Unity's macro multiplies a lamp's falloff by its shadow, and a graph reads the two apart.
#undef UNITY_SHADOW_ATTENUATION
#define UNITY_SHADOW_ATTENUATION(unused, at) 1.0
struct FxLamp {
    float4 _LightCoord;
};

float fx_falloff(float3 at) {
    FxLamp lamp = (FxLamp)0;
#if !defined(DIRECTIONAL)
    lamp._LightCoord = mul(unity_WorldToLight, float4(at, 1.0));
#endif
    UNITY_LIGHT_ATTENUATION(falloff, lamp, at)
    return falloff;
}

float3 fx_shade(FxLighting lighting, float4 pixel, float3 at, float3 normal, float3 view,
        float3 albedo, float metallic, float roughness, float3 emission, float occlusion) {
    SurfaceOutputStandard surface = (SurfaceOutputStandard)0;
    surface.Albedo = albedo;
    surface.Normal = normal;
    surface.Metallic = metallic;
    surface.Smoothness = 1.0 - roughness;
    surface.Occlusion = occlusion;
    surface.Alpha = 1.0;

    UnityLight light = (UnityLight)0;
    light.color = _LightColor0.rgb * fx_falloff(at);
#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
    light.dir = _WorldSpaceLightPos0.xyz;
#else
    light.dir = normalize(_WorldSpaceLightPos0.xyz - at);
#endif
    float shadow = UnityComputeForwardShadows(lighting.lightmaps.xy, at, lighting.in_shadow_map);

    UnityGI arriving = (UnityGI)0;
#if defined(FX_ADD)
    arriving.light = light;
    arriving.light.color *= shadow;
    float3 sum = (float3)0.0;
#else
    UnityGIInput probes = fx_reflection_probes(at);
    probes.ambient = lighting.probe;
    probes.lightmapUV = lighting.lightmaps;
    probes.light = light;
    probes.worldViewDir = view;
#if defined(HANDLE_SHADOWS_BLENDING_IN_GI)
    probes.atten = unitySampleShadow(lighting.in_shadow_map);
#else
    probes.atten = shadow;
#endif
    LightingStandard_GI(surface, probes, arriving);
    float3 sum = emission;
#if defined(HANDLE_SHADOWS_BLENDING_IN_GI) && defined(LIGHTMAP_SHADOW_MIXING) && !defined(SHADOWS_SHADOWMASK)
    // In Subtractive mode, the lightmap holds the sun's light.
    light.color = (half3)0.0;
#endif
#endif

#if defined(FX_EACH_LIGHT)
    arriving.light.color = (half3)0.0;
    sum += FX_EACH_LIGHT(light.dir, light.color, shadow);
#endif
    return sum + LightingStandard(surface, view, arriving).rgb;
}
#endif
