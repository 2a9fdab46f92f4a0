//! Noise

// Integers stay inside `hash`, `signed_hash` and `masked_hash`, and their `let` keeps those from being
// inlined, so that an export can replace them for WebGL 1.

// Three random words for a cell with whole coordinates. Their high bits are the good ones.
fn hash_bits(cell: vec3f) -> vec3u { return mixed_bits(bitcast<vec3u>(cell + FIRST_CELL)); }

// A sum between 2^23 and 2^24 has the whole number in its low bits, for less than a conversion costs.
const FIRST_CELL = 13384215.0;

fn mixed_bits(cell: vec3u) -> vec3u {
    let keys = cell * vec3u(0xb9924793u, 0xe6a2a387u, 0x88fe2e23u);
    let mixed = keys.x ^ keys.y ^ keys.z;
    return mixed * mixed * vec3u(0x8b3124cfu, 0x63f3d69bu, 0xaf4f1617u);
}

// Three numbers from 0 up to 1, the same on every GPU.
fn hash(cell: vec3f) -> vec3f {
    let bits = hash_bits(cell);
    return vec3f(bits >> vec3u(8u)) * (1.0 / 16777216.0);
}

// Three numbers that lie between -1 and 1 once multiplied by `HASH_SCALE`. A noise does that once,
// after it has mixed them.
fn signed_hash(cell: vec3f) -> vec3f {
    let bits = hash_bits(cell);
    return vec3f(bitcast<vec3i>(bits));
}

// The signed hash of a cell that is rounded and wrapped along x and y. Each period is a power of two.
fn masked_hash(cell: vec3f, period: vec2f) -> vec3f {
    // The low 22 bits of 1.5 × 2^23 are 0.
    let wrapped = bitcast<vec2u>(cell.xy + 12582912.0) & vec2u(period - 1.0);
    let first = bitcast<vec3u>(vec3f(FIRST_CELL, FIRST_CELL, cell.z + FIRST_CELL));
    return vec3f(bitcast<vec3i>(mixed_bits(first + vec3u(wrapped, 0u))));
}

fn can_mask(period: vec2f) -> bool { return all(exp2(round(log2(period))) == period) && all(period < vec2f(1e6)); }

const HASH_SCALE = 1.0 / 2147483648.0;

fn share_of_signed(random: T) -> T { return random * (0.5 * HASH_SCALE) + 0.5; }

// A lattice with no period of its own repeats after this many cells, so that it can scroll for ever.
const LATTICE = 128.0;

// A cell's place on a lattice that repeats every `period` cells along each axis.
fn wrapped_cell(cell: T, period: T) -> T { return cell - period * floor((cell + 0.5) / period); }

// The neighbours of a wrapped cell, for less than wrapping them costs.
fn next_cell(cell: T, period: T) -> T { return select(cell + 1.0, T(0.0), cell + 1.0 >= period); }
fn previous_cell(cell: T, period: T) -> T { return select(cell, period, cell == T(0.0)) - 1.0; }

// For Code nodes.
fn tiled_hash(cell: vec3f, period: vec3f) -> vec3f { return hash(wrapped_cell_vec3(cell, period)); }

fn period_of(scale: vec2f, tileable: bool) -> vec2f {
    return select(vec2f(LATTICE), max(floor(abs(scale) + 0.5), vec2f(1.0)), tileable);
}

// Where `uv` lies on a scrolling lattice. A tileable one has a whole number of cells.
fn lattice_place(uv: vec2f, scale: vec2f, speed: vec2f, tileable: bool, time: f32) -> vec2f {
    let period = period_of(scale, tileable);
    let cells = select(scale, period, tileable);
    return uv * cells + fract(cycles_vec2(speed * cells / period, time)) * period;
}

fn fade(t: T) -> T { return t * t * t * (t * (t * 6.0 - 15.0) + 10.0); }

// Each of the three signed hashes at a square's corners: along the bottom, then along the top.
struct Corners { x: vec4f, y: vec4f, z: vec4f }

fn corners_of(a: vec3f, b: vec3f, c: vec3f, d: vec3f) -> Corners {
    return Corners(vec4f(a.x, b.x, c.x, d.x), vec4f(a.y, b.y, c.y, d.y), vec4f(a.z, b.z, c.z, d.z));
}

fn masked_corner_hashes(low: vec2f, period: vec2f, layer: f32) -> Corners {
    let high = low + 1.0;
    let a = masked_hash(vec3f(low, layer), period);
    let b = masked_hash(vec3f(high.x, low.y, layer), period);
    return corners_of(a, b, masked_hash(vec3f(low.x, high.y, layer), period), masked_hash(vec3f(high, layer), period));
}

fn corner_hashes(cell: vec2f, period: vec2f, layer: f32) -> Corners {
    let low = wrapped_cell_vec2(cell, period);
    let high = next_cell_vec2(low, period);
    let a = signed_hash(vec3f(low, layer));
    let b = signed_hash(vec3f(high.x, low.y, layer));
    let c = signed_hash(vec3f(low.x, high.y, layer));
    return corners_of(a, b, c, signed_hash(vec3f(high, layer)));
}

fn between_corners(values: vec4f, t: vec2f) -> f32 {
    let sides = mix(values.xy, values.zw, t.y);
    return mix(sides.x, sides.y, t.x);
}

fn value_at(place: vec2f, period: vec2f, seed: f32) -> f32 {
    let cell = floor(place);
    return share_of_signed_f32(between_corners(corner_hashes(cell, period, seed).x, fade_vec2(place - cell)));
}

// Gradient noise across a square whose corners stand at `base`, then its slopes along x and y.
fn gradient_across(random: Corners, base: vec4f, within: vec2f) -> vec3f {
    let heights = base + random.x * (within.x - vec4f(0.0, 1.0, 0.0, 1.0)) + random.y * (within.y - vec4f(0.0, 0.0, 1.0, 1.0));
    let eased = fade_vec2(within);
    let easing = 30.0 * within * within * (1.0 - within) * (1.0 - within);
    let rises = mix(heights.yz - heights.x, heights.w - heights.zy, eased.yx);
    let slopes = vec2f(between_corners(random.x, eased), between_corners(random.y, eased)) + easing * rises;
    return vec3f(between_corners(heights, eased), slopes);
}

// Gradient noise about 0, then its slopes along x and y.
fn gradient_at(place: vec2f, period: vec2f, seed: f32) -> vec3f {
    if proven(can_mask(period)) { return masked_gradient_at(place, period, seed); }
    let cell = floor(place);
    return gradient_across(corner_hashes(cell, period, seed), vec4f(0.0), place - cell) * HASH_SCALE;
}

fn masked_gradient_at(place: vec2f, period: vec2f, seed: f32) -> vec3f {
    let cell = floor(place);
    return gradient_across(masked_corner_hashes(cell, period, seed), vec4f(0.0), place - cell) * HASH_SCALE;
}

fn lattice_layer(cell: vec2f, period: vec2f, layer: f32, offset: vec3f) -> vec4f {
    let random = corner_hashes(cell, period, layer);
    let gradient = gradient_across(random, random.z * offset.z, offset.xy);
    return vec4f(between_corners(random.x, fade_vec2(offset.xy)), gradient);
}

// Value noise from 0 to 1, then gradient noise about 0 and its slopes along x and y.
fn solid_lattice(place: vec3f, period: vec3f) -> vec4f {
    let cell = floor(place);
    let within = place - cell;
    let layer = wrapped_cell_f32(cell.z, period.z);
    let near = lattice_layer(cell.xy, period.xy, layer, within);
    let far = lattice_layer(cell.xy, period.xy, next_cell_f32(layer, period.z), within - vec3f(0.0, 0.0, 1.0));
    let mixed = mix(near, far, fade_f32(within.z));
    return vec4f(share_of_signed_f32(mixed.x), mixed.yzw * HASH_SCALE);
}

fn lattice_3d(place: vec3f, period: vec3f) -> vec2f { return solid_lattice(place, period).xy; }
