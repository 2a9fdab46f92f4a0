// Each function tries a part of WGSL that has to be lifted, and takes the UV so that nothing folds.

const WEIGHTS = array(1.0, 2.0, 4.0);
const SHIFT = vec2f(0.5, 0.25);
struct Pair { low: f32, high: vec2f }

fn sorted(a: f32, b: f32) -> Pair {
    if a < b { return Pair(a, vec2f(b)); }
    return Pair(b, vec2f(a));
}

/// Loops
fn loops(uv: vec2f) -> vec4f {
    var sum: vec4f;
    for (var i = 0; i < 3; i++) {
        var row = 1.0;
        for (var j = 4; j >= 0; j -= 2) {
            if j == 2 { continue; }
            row += WEIGHTS[i] * f32(j) * uv.x;
        }
        sum[i] = row;
    }
    for (var i = 0; i < min(i32(uv.y * 8.0), 6); i++) {
        if sum.w > 2.0 { break; }
        sum.w += 1.0;
    }
    return sum;
}

/// Logic
fn logic(uv: vec2f) -> vec4f {
    let inside = uv.x > 0.2 && (uv.y < 0.1 || !(uv.y < 0.4)) && any(uv > SHIFT);
    let picked = select(vec2f(1.0, 2.0), vec2f(3.0, 4.0), !(uv < vec2f(0.3)));
    var kind = 0.0;
    if uv.x > 0.9 { kind = 1.0; } else if uv.x > 0.2 { kind = 2.0; } else { kind = 3.0; }
    switch i32(uv.y * 4.0) {
        case 0, 1: { kind += 10.0; }
        case 2: { kind += 20.0; break; }
        default: { kind += 30.0; }
    }
    return vec4f(f32(inside), picked, kind);
}

/// Arithmetic
fn arithmetic(uv: vec2f) -> vec4f {
    let a = uv.x;
    var b = a - (uv.y - 1.0) / (2.0 * a) * -(-a);
    let before = b;
    b = 7.0;
    // GLSL has no `dot` of whole numbers, and refuses `gl_1` for the second of this name.
    let gl = vec2i(uv * 4.0);
    { let gl = dot(gl, vec2i(2, -1)); b += f32(gl); }
    return vec4f(before + b, (-5.5 * a * 4.0) % 2.0, f32(i32(-7.0 * a * 4.0) % 4), round(a * 10.0) * sign(-a));
}

/// Shapes
fn shapes(uv: vec2f) -> vec4f {
    var m = mat2x2f(1.0, 2.0, uv.x, uv.y);
    m[1].x += 1.0;
    var pair = sorted(uv.y, uv.x);
    pair.high.y = determinant(m * transpose(m));
    var list = array(uv, m * uv, uv * m);
    list[0] = pair.high;
    return vec4f(list[1].x, list[2].x, list[0].y, pair.low + (m * 2.0)[0].y);
}
