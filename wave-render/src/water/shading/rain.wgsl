// The rings that raindrops make.

#import gpu/math.wgsl
#import water/common.wgsl
#const BROAD_TILE

// The mean square slope that a downpour adds.
const RAIN_VARIANCE = 0.03;

// The ring in one cell of a grid. A drop falls in each cell every second or so.
struct RainRing {
    // In cells: the way out from its centre, and how far outside its front the pixel is.
    outward: vec2f,
    beyond: f32,
    // From 0 to 1, or 1 if this drop was left out.
    age: f32,
}

// `cells` is a power of two: the number across `BROAD_TILE`.
fn rain_ring(rest: vec2f, cells: f32, seed: u32) -> RainRing {
    let coord = (rest / BROAD_TILE + water.broad_offset) * cells + 0.37 * f32(seed);
    let cell = vec2i(floor(coord)) & vec2(i32(cells) - 1);
    let drops = water.clock * 1.25 + hash4(cell, seed).x;
    let random_values = hash4(cell, 7u + seed + 4u * (u32(drops) % 750u));
    let offset = fract(coord) - 0.38 - 0.24 * random_values.xy;
    let radius = length(offset) + 1e-6;
    let age = select(1.0, fract(drops), random_values.z < 0.1 + 2.5 * water.rain);
    return RainRing(offset / radius, radius - (0.2 + 0.16 * random_values.w) * sqrt(age), age);
}

fn ring_slope(rest: vec2f, blur: f32, cells: f32, seed: u32) -> vec2f {
    // Ten waves span a cell, and they fade before a pixel is half of one.
    let resolved = saturate(1.6 - blur * cells * (32.0 / BROAD_TILE));
    if resolved == 0.0 {
        return vec2f(0.0);
    }
    let ring = rain_ring(rest, cells, seed);
    let envelope = saturate(1.0 - abs(8.0 * ring.beyond + 0.3)) * (1.0 - ring.age);
    return ring.outward * (0.45 * resolved * envelope * sin(10.0 * TAU * ring.beyond));
}

// The slope of two grids of rings, half a metre and a metre wide. `blur` is the pixel's width.
fn rain_slope(rest: vec2f, blur: f32) -> vec2f {
    return ring_slope(rest, blur, 2.0 * BROAD_TILE, 0u) + 0.7 * ring_slope(rest, blur, BROAD_TILE, 1u);
}

// How much of a pixel a drawn ring covers, on a grid two metres wide.
fn drawn_rain(rest: vec2f, blur: f32) -> f32 {
    let ring = rain_ring(rest, 0.5 * BROAD_TILE, 2u);
    return thin_line(abs(ring.beyond), 0.022 * (1.0 - ring.age), 0.75 * blur) * saturate(2.0 - 12.0 * blur);
}
