// The graph's v points up, as three's does. In glTF it points down.
vec2 fx_orient(vec2 at) {
#ifdef FX_GLTF
    return vec2(at.x, 1.0 - at.y);
#else
    return at;
#endif
}

// The distance of the scene along the camera's forward axis.
float fx_depth_at(vec2 at) {
    float stored = textureLod(fx_scene_depth, at, 0.0).x;
#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    if (!isOrthographic) {
        return exp2(stored * log2(fx_camera_far + 1.0)) - 1.0;
    }
#endif
#ifndef USE_REVERSED_DEPTH_BUFFER
    stored = stored * 2.0 - 1.0;
#endif
    vec4 view = fx_view_from_clip * vec4(0.0, 0.0, stored, 1.0);
    return -view.z / view.w;
}

mat4 fx_world_from_object() {
    #include <batching_vertex>
    mat4 transform = modelMatrix;
#ifdef USE_INSTANCING
    transform *= instanceMatrix;
#endif
#ifdef USE_BATCHING
    transform *= batchingMatrix;
#endif
    return transform;
}

vec3 fx_posed_position() {
    #include <morphinstance_vertex>
    #include <skinbase_vertex>
    #include <begin_vertex>
    #include <morphtarget_vertex>
    #include <skinning_vertex>
    return transformed;
}

vec3 fx_posed_normal() {
    #include <morphinstance_vertex>
    #include <skinbase_vertex>
    #include <beginnormal_vertex>
    #include <morphnormal_vertex>
    #include <skinnormal_vertex>
    return objectNormal;
}

vec4 fx_posed_tangent() {
    #include <skinbase_vertex>
    #include <beginnormal_vertex>
    #include <skinnormal_vertex>
    return vec4(objectTangent, tangent.w);
}

vec4 fx_vertex_color() {
#ifdef USE_COLOR_ALPHA
    vec4 tint = color;
#else
    vec4 tint = vec4(color, 1.0);
#endif
#ifdef USE_INSTANCING_COLOR
    tint.rgb *= instanceColor;
#endif
#ifdef USE_BATCHING_COLOR
    tint *= getBatchingColor(getIndirectIndex(gl_DrawID));
#endif
    return tint;
}
