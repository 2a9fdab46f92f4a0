// Covers a buffer for one step. The names are those that a pass's code reads.

struct fx_Frame { size: vec2f, time: f32, resolution: f32 }
struct fx_Surface { uv: vec2f }

@group(0) @binding(0) var<uniform> fx_frame: fx_Frame;

// In the graph's UV, whose v points up.
fn fx_texel_surface(pixel: vec2f) -> fx_Surface {
    return fx_Surface(vec2f(pixel.x, fx_frame.size.y - pixel.y) / fx_frame.size);
}

@vertex
fn fx_step_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(4.0 * vec2f(vec2u(index & 1u, index >> 1u)) - 1.0, 0.0, 1.0);
}
