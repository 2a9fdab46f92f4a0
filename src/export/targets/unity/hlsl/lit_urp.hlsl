#if defined(FX_LIT) && defined(FX_URP)
struct FxLighting {
    half3 probe : FX_PROBE;
#if defined(LIGHTMAP_ON) || defined(DYNAMICLIGHTMAP_ON)
    float4 lightmaps : FX_LIGHTMAPS;
#endif
#if defined(USE_APV_PROBE_OCCLUSION)
    float4 probe_occlusion : FX_PROBE_OCCLUSION;
#endif
#if defined(REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR)
    float4 in_shadow_map : FX_SHADOW_MAP;
#endif
#if defined(_ADDITIONAL_LIGHTS_VERTEX) && !defined(FX_EACH_LIGHT)
    half3 lamps : FX_LAMPS;
#endif
};

FxLighting fx_lighting_of_vertex(float3 at, float3 normal, float2 baked_uv, float2 dynamic_uv) {
    FxLighting lighting = (FxLighting)0;
#if defined(OUTPUT_SH4)
    OUTPUT_SH4(at, normal, GetWorldSpaceNormalizeViewDir(at), lighting.probe, lighting.probe_occlusion);
#else
    OUTPUT_SH(normal, lighting.probe);
#endif
#if defined(LIGHTMAP_ON)
    lighting.lightmaps.xy = fx_in_lightmap(baked_uv);
#endif
#if defined(DYNAMICLIGHTMAP_ON)
    lighting.lightmaps.zw = dynamic_uv * unity_DynamicLightmapST.xy + unity_DynamicLightmapST.zw;
#endif
#if defined(REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR)
    lighting.in_shadow_map = fx_in_shadow_map(at);
#endif
#if defined(_ADDITIONAL_LIGHTS_VERTEX) && !defined(FX_EACH_LIGHT)
    lighting.lamps = VertexLighting(at, normal);
#endif
    return lighting;
}

#if defined(FX_EACH_LIGHT)
float3 fx_one_light(Light light) {
    float3 added = FX_EACH_LIGHT(light.direction, light.color * light.distanceAttenuation, light.shadowAttenuation);
#if defined(_LIGHT_LAYERS) && UNITY_VERSION < 202220
    added *= IsMatchingLightLayer(light.layerMask, GetMeshRenderingLightLayer());
#elif defined(_LIGHT_LAYERS)
    added *= IsMatchingLightLayer(light.layerMask, GetMeshRenderingLayer());
#endif
    return added;
}

// URP's macros need the names `inputData` and `lightIndex`.
float3 fx_all_lights(InputData inputData, SurfaceData surface) {
    BRDFData brdf;
    InitializeBRDFData(surface, brdf);
    half4 baked = CalculateShadowMask(inputData);
    AmbientOcclusionFactor occlusion = CreateAmbientOcclusionFactor(inputData, surface);
    Light sun = GetMainLight(inputData, baked, occlusion);
    MixRealtimeAndBakedGI(sun, inputData.normalWS, inputData.bakedGI);
    float3 sum = surface.emission + fx_one_light(sun);
#if UNITY_VERSION < 202220
    sum += GlobalIllumination(brdf, brdf, 0.0, inputData.bakedGI, occlusion.indirectAmbientOcclusion,
        inputData.positionWS, inputData.normalWS, inputData.viewDirectionWS);
#else
    sum += GlobalIllumination(brdf, brdf, 0.0, inputData.bakedGI, occlusion.indirectAmbientOcclusion,
        inputData.positionWS, inputData.normalWS, inputData.viewDirectionWS, inputData.normalizedScreenSpaceUV);
#endif
#if defined(_ADDITIONAL_LIGHTS) || defined(_ADDITIONAL_LIGHTS_VERTEX)
#if defined(_FORWARD_PLUS) || defined(_CLUSTER_LIGHT_LOOP)
    // Directional lights are in no cluster.
    [loop] for (uint lightIndex = 0u; lightIndex < min(URP_FP_DIRECTIONAL_LIGHTS_COUNT, MAX_VISIBLE_LIGHTS); lightIndex++) {
#if defined(_CLUSTER_LIGHT_LOOP)
        CLUSTER_LIGHT_LOOP_SUBTRACTIVE_LIGHT_CHECK
#else
        FORWARD_PLUS_SUBTRACTIVE_LIGHT_CHECK
#endif
        sum += fx_one_light(GetAdditionalLight(lightIndex, inputData, baked, occlusion));
    }
#endif
    uint count = GetAdditionalLightsCount();
    LIGHT_LOOP_BEGIN(count)
        sum += fx_one_light(GetAdditionalLight(lightIndex, inputData, baked, occlusion));
    LIGHT_LOOP_END
#endif
    return sum;
}
#endif

float3 fx_shade(FxLighting lighting, float4 pixel, float3 at, float3 normal, float3 view,
        float3 albedo, float metallic, float roughness, float3 emission, float occlusion) {
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = albedo;
    surface.metallic = metallic;
    surface.smoothness = 1.0 - roughness;
    surface.emission = emission;
    surface.occlusion = occlusion;
    surface.alpha = 1.0;

    InputData place = (InputData)0;
    place.positionWS = at;
    place.normalWS = normal;
    place.viewDirectionWS = view;
    place.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(pixel);
#if defined(REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR)
    place.shadowCoord = lighting.in_shadow_map;
#else
    place.shadowCoord = fx_in_shadow_map(at);
#endif
#if defined(_ADDITIONAL_LIGHTS_VERTEX) && !defined(FX_EACH_LIGHT)
    place.vertexLighting = lighting.lamps;
#endif
#if defined(_DBUFFER)
    ApplyDecalToSurfaceData(pixel, surface, place);
#endif
    place.shadowMask = SAMPLE_SHADOWMASK(lighting.lightmaps.xy);
#if defined(DYNAMICLIGHTMAP_ON)
    place.bakedGI = SAMPLE_GI(lighting.lightmaps.xy, lighting.lightmaps.zw, lighting.probe, place.normalWS);
#elif !defined(LIGHTMAP_ON) && (defined(PROBE_VOLUMES_L1) || defined(PROBE_VOLUMES_L2))
    place.bakedGI = SAMPLE_GI(lighting.probe, at, place.normalWS, view, pixel.xy, lighting.probe_occlusion, place.shadowMask);
#else
    place.bakedGI = SAMPLE_GI(lighting.lightmaps.xy, lighting.probe, place.normalWS);
#endif

#if defined(FX_EACH_LIGHT)
    return fx_all_lights(place, surface);
#else
    return UniversalFragmentPBR(place, surface).rgb;
#endif
}
#endif
