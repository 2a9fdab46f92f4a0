// The axes of whatever the pass is drawn for, in rows, as fx_camera gives them: in a shadow map, the
// light's. Its eye stands well back from the object, as casters may lie before a sun's near plane.
float4x4 fx_viewer() {
#if defined(FX_SHADOW)
    float3 up = UNITY_MATRIX_V[1].xyz, forward = -UNITY_MATRIX_V[2].xyz;
    float3 eye = -mul(float4(transpose(UNITY_MATRIX_V)[3].xyz, 0.0), UNITY_MATRIX_V).xyz;
    float3 origin = transpose(UNITY_MATRIX_M)[3].xyz;
    float behind = max(dot(eye - origin, forward) + 100.0, 0.0);
    eye -= UNITY_MATRIX_P[3][3] > 0.5 ? forward * behind : (float3)0.0;
    return float4x4(float4(cross(up, forward), 0.0), float4(up, 0.0), float4(forward, 0.0), float4(eye, 1.0));
#else
    return fx_camera();
#endif
}

float4x4 fx_viewers_projection() {
#if defined(FX_SHADOW)
    return UNITY_MATRIX_P;
#else
    return unity_CameraProjection;
#endif
}

float fx_pixel_depth(float4 projected) {
    return fx_stored_depth(projected, min(UNITY_NEAR_CLIP_VALUE, 0.0));
}

// Of the surface that neighbouring pixels show, on the side that is seen.
float3 fx_facet_normal(float3 at) {
    float3 toward = fx_viewer()[3].xyz - at;
    float3 normal = cross(ddx(at), ddy(at));
    float facing = dot(normal, toward);
    return normalize(abs(facing) > 1e-15 ? normal * sign(facing) : toward);
}

#if defined(FX_MOTION)
// Of a point that moves with the object.
float4 fx_pixel_motion(float3 at) {
#if defined(FX_URP)
    float3 own = TransformWorldToObject(at);
#else
    float3 own = mul(unity_WorldToObject, float4(at, 1.0)).xyz;
#endif
    float4 now = fx_project_steadily(at);
    fx_is_last_frame = true;
    return fx_motion(now, fx_project_steadily(fx_place(own)));
}
#endif
