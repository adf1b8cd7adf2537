// Heads every module. `Water` is printed from `uniforms.rs`, which documents its fields. Places are
// in metres from the eye, along the world's axes.

const PI = 3.14159265;
const TAU = 6.28318531;
const LUMA = vec3f(0.2126, 0.7152, 0.0722);
const BANDS = 7;
const FOAM_LEVELS = 5;
const MARK_LEVELS = 3;

@group(0) @binding(0) var<uniform> water: Water;
@group(0) @binding(1) var clamped: sampler;
@group(0) @binding(2) var tiled: sampler;
@group(0) @binding(3) var compared: sampler_comparison;

fn uv_to_clip(uv: vec2f) -> vec2f {
    return vec2f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y);
}

fn unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-20));
}

// Four unrelated numbers from 0 to 1 for a cell, by integer mixing, which every GPU does alike.
fn random(cell: vec2i, seed: u32) -> vec4f {
    var bits = u32(cell.x) * 0x8da6b343u + u32(cell.y) * 0xd8163841u + seed * 0xcb1ab31fu;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12u)) * 0x297a2d39u;
    bits ^= bits >> 15u;
    return (vec4f((vec4(bits) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) + 0.5) / 256.0;
}

// The sky's map is stereographic: the zenith in the middle, and the most texels at the horizon.
fn dome_uv(direction: vec3f) -> vec2f {
    return 0.5 + 0.49 * direction.xz / (1.0 + direction.y);
}

// A wave of this many whole cycles in the clock's 600 s.
fn cycle(cycles: f32) -> f32 {
    return fract(water.clock * (cycles / 600.0));
}

// Place in the foam's pattern, with x along the wind.
fn along_wind(offset: vec2f) -> vec2f {
    let wind = water.wind_heading;
    return vec2f(dot(offset, wind), offset.y * wind.x - offset.x * wind.y) * water.pattern_scale;
}
