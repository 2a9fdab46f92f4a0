// One tile of the thumbnails' atlas. It mirrors `Tile` in src/render/thumbnails/sheet.rs.

struct fx_Tile {
    // Its bottom-left corner and size in clip space.
    @location(0) rect: vec4f,
    // The part of the picture that it shows, as a corner and a size.
    @location(1) part: vec4f,
    // The step's place in the shader's list, whether it is on a ball, and its width.
    @location(2) subject: vec3u,
}

struct fx_TilePixel {
    @builtin(position) pixel: vec4f,
    @location(0) at: vec2f,
    @location(1) @interpolate(flat, either) subject: vec3u,
}

// The share of a tile's width that the ball takes.
const fx_ball_size = 0.92;

@vertex
fn fx_tile_vertex(@builtin(vertex_index) index: u32, tile: fx_Tile) -> fx_TilePixel {
    let corner = vec2f(vec2u((0x32u >> index) & 1u, (0x2cu >> index) & 1u));
    let clip = vec4f(tile.rect.xy + corner * tile.rect.zw, 0.0, 1.0);
    return fx_TilePixel(clip, tile.part.xy + corner * tile.part.zw, tile.subject);
}
