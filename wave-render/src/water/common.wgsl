// The water's uniforms, and helpers for its passes. `WaterUniforms` is generated from
// `uniforms.rs`, which documents its fields. Positions are in metres from the eye, along the
// world's axes.

#import uniforms
#binding water

const REFRACTIVE_INDEX = 1.333;

// Hashes a cell to four numbers from 0 to 1. It uses integers alone, so every GPU agrees.
fn hash4(cell: vec2i, seed: u32) -> vec4f {
    var bits = u32(cell.x) * 0x8da6b343u + u32(cell.y) * 0xd8163841u + seed * 0xcb1ab31fu;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12u)) * 0x297a2d39u;
    bits ^= bits >> 15u;
    return (vec4f((vec4(bits) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) + 0.5) / 256.0;
}

// The environment map is stereographic: the zenith in the middle, and the most texels at the
// horizon. Its disc stops just short of the edge, so that filtering there stays on the horizon.
fn environment_uv(direction: vec3f) -> vec2f {
    return 0.5 + 0.49 * direction.xz / (1.0 + direction.y);
}

// The environment map's alpha holds the shadows of clouds, out to the horizon. The middle half of it
// covers this many metres each way from the eye.
const CLOUD_REACH = 1500.0;

fn cloud_uv(xz: vec2f) -> vec2f {
    return 0.5 + 0.5 * xz / (abs(xz) + CLOUD_REACH);
}

// A phase from 0 to 1 that makes this many whole cycles in the clock's 600 s.
fn cycle(cycles: f32) -> f32 {
    return fract(water.clock * (cycles / 600.0));
}

// An offset with x along the wind.
fn to_wind_axes(offset: vec2f) -> vec2f {
    let wind = water.wind_heading;
    return vec2f(dot(offset, wind), offset.y * wind.x - offset.x * wind.y);
}

// The same, from metres to tiles of the foam pattern.
fn along_wind(offset: vec2f) -> vec2f {
    return to_wind_axes(offset) * water.pattern_scale;
}

// A fragment's position in pixels from the viewport's corner.
fn viewport_pixel(position: vec4f) -> vec2f {
    return position.xy - water.viewport_origin;
}

// A colour as the target takes it.
fn to_target(radiance: vec3f) -> vec4f {
    return vec4f(min(radiance * water.output_scale, vec3f(water.max_output)), 1.0);
}

// 1 if rows run from the sky down, and -1 if they run up. OpenGL's do, which makes its camera a mirrored one.
fn row_direction() -> f32 {
    return select(1.0, -1.0, water.is_mirrored != 0u);
}

// A direction up the screen as a number, from -1 for leftwards through 0 to 1 for rightwards.
fn bearing_of(across: f32, up: f32) -> f32 {
    return across / max(abs(across) + up, 1e-12);
}
