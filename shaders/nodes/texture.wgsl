//! Texture

/// Sample Texture
/// Reads an image. In the vertex stage it reads the sharpest mip level.
/// @alias texture 2d, tex2d, image
/// @in texture: The image.
/// @in uv: Where to read.
/// @out rgba = .xyzw: Colour and alpha.
/// @out rgb = .xyz: The colour alone.
/// @out r = .x: Red.
/// @out g = .y: Green.
/// @out b = .z: Blue.
/// @out a = .w: Alpha.
fn sample_texture(texture: Texture, uv: vec2f) -> vec4f { return sample(texture, uv); }

/// Sample Texture Level
/// Reads an image at a chosen mip level, which blurs it for the price of one read.
/// @alias texture lod, tex2dlod
/// @in texture: The image.
/// @in uv: Where to read.
/// @in level in 0..8: 0 is the sharpest; each level doubles the blur.
/// @out rgba = .xyzw: Colour and alpha.
/// @out rgb = .xyz: The colour alone.
/// @out a = .w: Alpha.
fn sample_texture_level(texture: Texture, uv: vec2f, level: f32) -> vec4f { return sample_level(texture, uv, level); }

/// Noise Sample
/// Reads a tiled, scrolling noise image: the built-in one, with a separate noise in each channel, or your own.
/// @alias scrolling noise, noise texture
/// @in texture = noise: A tileable image.
/// @in uv: Where to read.
/// @in tiling = 1: How many times it repeats.
/// @in speed: Tiles added to the UV each second, so the picture moves the other way.
/// @in time: The clock.
/// @out rgba = .xyzw: All four channels.
/// @out rgb = .xyz: Three of them.
/// @out rg = .xy: Two, for a 2D offset.
/// @out r = .x: The first.
/// @out g = .y: The second.
/// @out b = .z: The third.
/// @out a = .w: The fourth.
fn noise_sample(texture: Texture, uv: vec2f, tiling: vec2f, speed: vec2f, time: f32) -> vec4f {
    // A mirrored image repeats with each pair of tiles. Dropping whole pairs keeps the UV precise.
    let pairs = cycles_vec2(speed * 0.5, time);
    return sample(texture, uv * tiling + fract(pairs) * 2.0);
}

struct Dimensions { texel: vec2f, size: vec2f }

/// Texel Size
/// The size of an image; for a sprite in an atlas, that of the sprite alone.
/// @alias texture size
/// @in texture: The image.
/// @out texel: One texel, in UV.
/// @out size: Its width and height in texels.
fn texel_size(texture: Texture) -> Dimensions {
    let size = texture_size(texture);
    return Dimensions(1.0 / size, size);
}

/// Triplanar
/// Lays an image on a surface from three sides, so that it needs no UVs.
/// @alias box mapping
/// @in texture: A tileable image.
/// @in position = world_position: The place to read.
/// @in normal = world_normal: The way that the surface faces.
/// @in tiling = 1 in 0..8: Repeats in each world unit.
/// @in sharpness = 4 in 1..16: How narrow the blend between sides is.
/// @out rgba = .xyzw: Colour and alpha.
/// @out rgb = .xyz: The colour alone.
/// @out r = .x: Red.
fn triplanar(texture: Texture, position: vec3f, normal: vec3f, tiling: f32, sharpness: f32) -> vec4f {
    let facing = pow(saturate(abs(normal)) + 0.01, vec3f(clamp(sharpness, 0.0, 16.0)));
    let weight = facing / (facing.x + facing.y + facing.z);
    let at = position * tiling;
    return sample(texture, at.zy) * weight.x + sample(texture, at.xz) * weight.y + sample(texture, at.xy) * weight.z;
}

/// Sample Flipbook
/// Plays a sheet of frames, in rows from the top-left, fading each into the next.
/// @alias sprite sheet, subuv, frame blending
/// @in texture: The sheet.
/// @in uv: Where to read within a frame.
/// @in grid = (4, 4): Columns and rows.
/// @in frame: The frame's number; it wraps after the last.
/// @in blend = 1 in 0..1: 0 cuts between frames and 1 fades.
/// @out rgba = .xyzw: Colour and alpha.
/// @out rgb = .xyz: The colour alone.
/// @out a = .w: Alpha.
fn sample_flipbook(texture: Texture, uv: vec2f, grid: vec2f, frame: f32, blend: f32) -> vec4f {
    let frames = flipbook(uv, grid, frame);
    return mix(sample(texture, frames.uv), sample(texture, frames.next_uv), frames.blend * saturate(blend));
}

/// Sample Flow
/// Makes an image flow along a field of directions, by fading between two copies that each stretch and start again.
/// @alias flow map
/// @in texture = noise: A tileable image.
/// @in uv: Where to read.
/// @in flow = (0.2, 0): How far the picture travels in one cycle, in UV.
/// @in speed = 0.5 in 0..2: Cycles each second.
/// @in offset: A shift of the cycle; wire noise here to hide the pulse.
/// @in time: The clock.
/// @out rgba = .xyzw: Colour and alpha.
/// @out rgb = .xyz: The colour alone.
/// @out r = .x: Red.
fn sample_flow(texture: Texture, uv: vec2f, flow: vec2f, speed: f32, offset: f32, time: f32) -> vec4f {
    let phases = flow_map(uv, flow, speed, offset, time);
    let per_x = dpdx(uv);
    let per_y = dpdy(uv);
    let first = sample_gradient(texture, phases.uv_a, per_x, per_y);
    return mix(first, sample_gradient(texture, phases.uv_b, per_x, per_y), phases.blend);
}

/// Sample Pixel Art
/// Reads a linearly filtered image as crisp square texels whose edges do not shimmer when it moves or turns.
/// @alias sharp bilinear
/// @in texture: The image.
/// @in uv: Where to read.
/// @out rgba = .xyzw: Colour and alpha.
/// @out rgb = .xyz: The colour alone.
/// @out a = .w: Alpha.
fn sample_pixel_art(texture: Texture, uv: vec2f) -> vec4f {
    let size = texture_size(texture);
    let texel = uv * size;
    let seam = floor(texel + 0.5);
    let across = clamp((texel - seam) / max(fwidth(texel), vec2f(1e-6)), vec2f(-0.5), vec2f(0.5));
    return sample_level(texture, (seam + across) / size, 0.0);
}
