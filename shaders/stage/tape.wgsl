// What the interpreter's loop stands on. src/render/tape/encode.rs describes the tape.

var<private> fx_registers: array<vec4f, fx_register_count>;
var<private> fx_evaluations: i32;
var<private> fx_asked_uv: vec2f;

fn fx_cell(address: i32) -> vec4f {
    if address < fx_register_count {
        return fx_registers[address];
    }
    return fx_values[address - fx_register_count];
}

fn fx_directory(entry: i32) -> vec4i {
    return vec4i(fx_values[fx_word_count - 1 - entry]);
}

// Components 4 and 5 are 0 and 1.
fn fx_swizzle(value: vec4f, pattern: vec4f) -> vec4f {
    var result = pattern - 4.0;
    result = select(result, value.xxxx, pattern == vec4f(0.0));
    result = select(result, value.yyyy, pattern == vec4f(1.0));
    result = select(result, value.zzzz, pattern == vec4f(2.0));
    return select(result, value.wwww, pattern == vec4f(3.0));
}

// A branch's handle holds the register of its first result, and the evaluation whose UV is wanted.
fn fx_evaluate(branch: i32, uv: vec2f) -> vec4f {
    if fx_evaluations == branch % fx_register_count {
        fx_asked_uv = uv;
    }
    fx_evaluations++;
    return fx_registers[branch / fx_register_count + fx_evaluations - 1];
}

fn fx_read_sharpest(image: i32, uv: vec2f) -> vec4f {
    return fx_read_level(image, uv, 0.0);
}
