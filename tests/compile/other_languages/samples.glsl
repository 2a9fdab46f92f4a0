// gives 3, 1, 0, 12: the right side of && and ||, and one arm of ?:, runs only when it must
int calls;
bool count() { calls++; return true; }
vec4 f(vec2 uv) {
    bool a = uv.x > 0.5 && count(), b = uv.y > 0.5 || count(), c = uv.x < 0.5 && count();
    int n = 10;
    float picked = uv.x > 0.5 ? float(n += 100) : float(n += 2);
    (a ^^ b) && count() && count();
    return vec4(calls, c, a, picked);
}

// gives 1, 23, 5, 4: operands are evaluated from left to right
float next = 0.0;
float take() { return ++next; }
float pair(float a, float b) { return a * 10.0 + b; }
vec4 f(vec2 uv) {
    float first = next + take();
    int i = int(uv.x), list[3] = int[](0, 0, 0);
    list[i++] = 2, list[i++] = 3;
    return vec4(first, pair(take(), take()), list[0] + list[1], i++ + 2);
}

// gives 0.75, 0.25, 2.5, 7: out and inout, on swizzles, elements and globals
float total = 3.0;
void swap(inout vec2 v) { v = v.yx; }
float split(const in float x, out float whole);
void add(inout float x, float more) { more *= 2.0; x += more; }
vec4 f(vec2 uv) {
    vec4 v = vec4(uv, 0, 0);
    float parts[2];
    swap(v.xy);
    v.z = split(uv.x * 10.0, parts[1]);
    v.z += parts[1];
    add(total, parts[1]);
    v.w = total;
    return v;
}
float split(const in float x, out float whole) { return modf(x, whole); }
vec4 last(vec2 uv) { return f(uv); }

// gives 2.5, 3.5, 1.75, 3.75: matrices are by columns
vec4 f(vec2 uv) {
    mat2 m = mat2(vec4(1, 2, 3, 4));
    vec2 row = uv;
    row *= m;
    return vec4(m * uv, row) * mat4(1.0) * inverse(mat4(m)) * mat4(m) + vec4(mat3(m)[2].xy, 0, 0);
}

// gives 16, 7, 3, 1: the preprocessor
#version 300 es
precision highp float;
#define SQUARE(x) ((x) * (x))
#define TWICE SQUARE
#define JOIN(a, b) a ## b
#define LEVEL 2
#define uv (uv * 4.0)
#if LEVEL > 2 || !defined(SQUARE)
#error not this
#elif defined LEVEL && UNKNOWN == 0
const float JOIN(se, ven) = 7. \
    ;
#else
anything at all
#endif
#undef uv
vec4 f(vec2 uv) {
#define uv (uv * 4.0)
    return vec4(TWICE(SQUARE(2.0)), seven, uv.yx);
}

// gives 6, 1, 3, 0.75: structs, arrays and overloads
struct Hit { float t; vec2 at[2]; };
const int COUNT = 2 * 2 - 1;
const vec2 STEPS[COUNT] = vec2[](vec2(1), vec2(2), vec2(3));
float size(float x) { return x; }
float size(vec2 v) { return v.x + v.y; }
float size(Hit hit) { return size(hit.t) + size(hit.at[1]); }
vec4 f(vec2 uv) {
    Hit hit = Hit(2.0, vec2[2](uv, STEPS[int(uv.y * 2.0)])), other = hit;
    bool same = hit == other;
    other.at[0].x = 9.0;
    return vec4(size(hit), same && hit != other, STEPS.length(), hit.at[0].t);
}

// gives 3, 6: a loop's step that has side effects and an unread result
float calls = 0.;
float advance() { return ++calls; }
float grow(inout float x) { x += 2.; return x; }
vec2 f(vec2 uv) {
    float size = 0.;
    for (float t = 0.; t < 3.; advance()) t++;
    for (float t = 0.; t < 3.; grow(size)) t++;
    return vec2(calls, size);
}

// gives 5, 7, 3, 1: a case's variables in the cases after it
vec4 f(vec2 uv) {
    vec4 sums;
    float level = 1.0;
    for (int i = 0; i < 2; i++) {
        switch (i + int(uv.x)) {
            case 0:
                const float steps[] = float[](2.0, 3.0);
                float level = 5.0 + sums.w++;
                sums.x = level;
                break;
            case 1:
                level = 4.0;
                vec2 pair;
            default:
                pair = vec2(level, steps[i]);
                sums.yz = vec2(pair.x + pair.y, pair.y);
        }
    }
    return sums * level;
}

// gives 8, 4, 1, 111: loops and switch
vec4 f(vec2 uv) {
    vec4 sums;
    for (int i = 0, j = 4; i < j; i++, j--) { if (i == 5) continue; sums.x += float(i + j); }
    for (float t; t++ < 4.;) sums.y++;
    int n = 9;
    do { sums.z += 1.0; } while (n++ < 3);
    switch (int(uv.y * 2.0)) {
        case 0: sums.w += 1000.0;
        case 1: sums.w += 100.0;
        case 2: case 3: sums.w += 10.0;
        default: { sums.w += 1.0; break; }
        case 4: sums.w = 0.0;
    }
    return sums;
}

// gives 0.75, 0, 0.5, 255: built-in functions, and a missing last return
float sometimes(float x) { if (x > 0.5) return x; }
vec4 f(vec2 uv) {
    uint bits = uint(uv.x * 4.0) * 0xFFFFFFFFu >> 24;
    return vec4(mod(-uv.x, 1.0), sometimes(uv.x) + float(isnan(uv.x) || isinf(uv.y)),
                mix(uv, vec2(0.5), greaterThan(uv, vec2(0.5))).y * smoothstep(1.0, 0.5, uv.x), bits);
}

// gives 1, 2, 3.25, 4: names that WGSL or the library has a use for
const float T = 1.0, sample = 2.0;
float select(float loop) { float let = loop, __x = let; { float let = 3.0; __x += let; } return __x; }
vec4 circle(vec2 uv) { float f32 = 4.0; return vec4(T, sample, select(uv.x), f32); }

// gives 6.28319, 2, 0.5, 0.25: Godot's language
shader_type canvas_item;
render_mode unshaded, blend_add;
group_uniforms look;
uniform float strength : hint_range(0.0, 4.0, 0.1) = 2.0;
instance uniform vec2 shift = vec2(0.5);
uniform samplerCube unused : source_color;
const float WEIGHTS[] = {0.25, 0.75};
vec4 f(vec2 uv) { return vec4(TAU, strength, shift.y, WEIGHTS[int(uv.y)]); }

// gives 1.8125, 1, 1, 0.25: parts of constant variables, and constants that are not finite
vec4 f(vec2 uv) {
    float none = 0.0, quarter = 0.25;
    vec2 size = vec2(quarter, 0.5);
    float top = size.y * (uv.x + 2.25);
    return vec4(top * top + size.x, 1.0 / none > uv.x, log(0.0) < uv.x, max(asin(2.0), uv.x));
}
