// Constants and small functions that any shader may need.

const PI = 3.14159265;
const TAU = 6.28318531;
const GRAVITY = 9.80665;
// Rec. 709 luminance weights.
const LUMA = vec3f(0.2126, 0.7152, 0.0722);
// A little under the largest half float.
const MAX_RADIANCE = 6e4;

fn uv_to_clip(uv: vec2f) -> vec2f {
    return vec2f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y);
}

fn safe_normalize(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-20));
}

// An antialiased step: 1 where `signal` is positive, with an edge one pixel wide.
fn aastep(signal: f32) -> f32 {
    return saturate(0.5 + signal / max(fwidth(signal), 1e-5));
}

// Two such steps, whose signals change as `like` does, for the price of one.
fn aasteps(signals: vec2f, like: f32) -> vec2f {
    return saturate(0.5 + signals * (1.0 / max(fwidth(like), 1e-5)));
}

// Clamps each channel from 0 to a positive `limit`, and turns NaN into 0. It compares bits, because
// fast math, as on Metal, may assume that no float is NaN or infinite. As unsigned integers, the
// floats from 0 to infinity are in order, and every NaN and negative number is greater.
fn clamp_radiance(radiance: vec3f, limit: f32) -> vec3f {
    const INFINITY_BITS = 0x7f800000u;
    let bits = bitcast<vec3u>(radiance);
    // GLSL before 4.5 cannot select between vectors of integers.
    return bitcast<vec3f>(min(bits, vec3(bitcast<u32>(limit))) * vec3u(bits <= vec3(INFINITY_BITS)));
}

// Whether bilinear filtering at `texel` stays within a square that is `size` texels wide.
fn is_inside(texel: vec2f, size: f32) -> bool {
    return all(texel >= vec2f(0.5)) && all(texel <= vec2f(size - 0.5));
}

// A threshold from 0 to 1 whose neighbours differ widely (Jimenez, 2014).
fn dither(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

// A corner of the two triangles of a quad, from -1 to 1.
fn quad_corner(vertex_index: u32) -> vec2f {
    return 2.0 * vec2f(vec2(0x16u >> (vertex_index % 6u), 0x34u >> (vertex_index % 6u)) & vec2(1u)) - 1.0;
}

// A line where `away` is under `half_width`. It fades when that is less than a pixel.
fn thin_line(away: f32, half_width: f32, pixel: f32) -> f32 {
    return saturate((half_width - away) / (pixel + 1e-6) + 0.5) * saturate(2.0 * half_width / (pixel + 1e-6));
}
