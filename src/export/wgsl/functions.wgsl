// The distance of the scene along the camera's forward axis.
fn fx_depth_at(at: vec2f) -> f32 {
    let size = vec2f(textureDimensions(fx_scene_depth));
    let texel = vec2u(clamp(fx_flip(at) * size, vec2f(0.0), size - 1.0));
    let view = fx_scene.view_from_clip * vec4f(0.0, 0.0, textureLoad(fx_scene_depth, texel, 0).x, 1.0);
    return -view.z / view.w;
}

// Cofactors keep normals right under any scale.
fn fx_world_normal(transform: mat4x4f, own: vec3f) -> vec3f {
    let x = transform[0].xyz;
    let y = transform[1].xyz;
    let z = transform[2].xyz;
    return normalize(mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * own) * sign(determinant(transform));
}

fn fx_world_tangent(transform: mat4x4f, own: vec4f) -> vec4f {
    return vec4f(normalize((transform * vec4f(own.xyz, 0.0)).xyz), own.w * sign(determinant(transform)));
}
