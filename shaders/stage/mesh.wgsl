// A vertex of a mesh, placed in the world by its instance.

struct fx_Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
    @location(4) uv2: vec2f,
    @location(5) color: vec4f,
    @location(6) x_axis: vec3f,
    @location(7) y_axis: vec3f,
    @location(8) z_axis: vec3f,
    @location(9) origin: vec3f,
    @location(10) tint: vec4f,
    @location(11) data: vec4f,
    @location(12) age: f32,
}

// The members are named as the scene inputs are.
struct fx_Surface {
    uv: vec2f,
    uv2: vec2f,
    world_position: vec3f,
    world_normal: vec3f,
    world_tangent: vec4f,
    vertex_color: vec4f,
    particle_age: f32,
    particle_data: vec4f,
}

fn fx_unit(direction: vec3f) -> vec3f {
    return direction * inverseSqrt(max(dot(direction, direction), 1e-36));
}

fn fx_place(vertex: fx_Vertex) -> fx_Surface {
    let axes = mat3x3f(vertex.x_axis, vertex.y_axis, vertex.z_axis);
    // Cofactors keep a normal upright on its surface under uneven scale.
    let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    return fx_Surface(
        fx_padded(vertex.uv),
        vertex.uv2,
        axes * vertex.position + vertex.origin,
        fx_unit(cofactors * vertex.normal),
        vec4f(fx_unit(axes * vertex.tangent.xyz), vertex.tangent.w),
        vec4f(fx_from_linear(vertex.color.rgb), vertex.color.a) * vertex.tint,
        vertex.age,
        vertex.data,
    );
}
