// Distant whitecaps, and a gale's streaks.
//
// Far off, the foam maps are too coarse to hold a whitecap of its true size. Each of their patches is
// then torn into a group of whitecaps, and smaller ones are scattered between, at most one to a cell.

#import gpu/math.wgsl
#import water/common.wgsl
#import water/shading/pixel.wgsl
#binding patterns, tiled
#const BROAD_TILE, PATTERN_SIZE

// Cells across `BROAD_TILE`, a power of two, and how often a whitecap may break in each in the clock's 600 s.
const CAP_CELLS = 512.0;
const CAP_LIVES = 75.0;
// The share of its cell that a whitecap covers, on average over its life.
const CAP_COVER = 0.013;

// From 0 where the foam maps draw whitecaps to 1 where they are scattered.
fn scattered_share(pixel: Pixel) -> f32 {
    return saturate(abs(pixel.range) * water.scatter_scale - 0.8);
}

// The foam of the small whitecaps, each of which breaks with this chance. `warp` is in cells.
fn whitecap_grid(pixel: Pixel, chance: f32, warp: vec2f) -> f32 {
    let scale = CAP_CELLS / BROAD_TILE;
    let coord = pixel.rest * scale + water.broad_offset * CAP_CELLS + warp;
    let cell = vec2i(floor(coord)) & vec2(i32(CAP_CELLS) - 1);
    let lives = water.clock * (CAP_LIVES / 600.0) + fract(dot(vec2f(cell), vec2f(0.754878, 0.56984)));
    let random_values = hash4(cell, u32(lives) % u32(CAP_LIVES));
    let age = fract(lives);

    // It runs forward as it breaks, and then spreads and fades where it lies.
    let offset = to_wind_axes(fract(coord) - 0.28 - 0.44 * random_values.xy) - vec2f(0.16 * saturate(3.0 * age) - 0.08, 0.0);
    let size = (0.35 + random_values.z * random_values.z) * (vec2f(0.02, 0.11) + vec2f(0.07, 0.03) * age);
    let strength = saturate(8.0 * age) * (1.0 - age) * (1.0 - 0.6 * age) * saturate(12.0 * (chance - random_values.w));

    // It is a Gaussian, so filtering by the pixel only widens it.
    let across = to_wind_axes(pixel.across) * scale;
    let down = to_wind_axes(pixel.down) * scale;
    let pixel_square = 0.3 * (across * across + down * down);
    let widened = inverseSqrt(size * size + pixel_square);
    let reach = offset * widened;
    let cap = 3.2 * strength * exp(-dot(reach, reach)) * (size.x * widened.x) * (size.y * widened.y);
    return mix(min(cap, 1.0), CAP_COVER * chance, saturate(30.0 * max(pixel_square.x, pixel_square.y) - 0.6));
}

// `accumulated` is what the foam maps hold.
fn scattered_whitecaps(pixel: Pixel, accumulated: vec2f) -> f32 {
    // Noise that is drawn out along the crests.
    let noise = read_broad_pattern(pixel, vec2f(151.0, 67.0), vec2f(0.0));
    let torn = smoothstep(0.0, 0.42, noise.g + 0.55 * (noise.r - 0.5) + 0.36 * accumulated.y + 0.16 * accumulated.x - 0.72);
    let grouping = saturate(0.45 + 2.0 * accumulated.x + 0.7 * pixel.rise + 2.0 * pixel.peaks);
    let chance = min(water.whitecap_cover / CAP_COVER, 0.8) * grouping * pixel.shore.wave_share;
    return max(torn * saturate(5.0 * accumulated.x), whitecap_grid(pixel, chance, 0.9 * (noise.gb - 0.5)));
}

fn read_broad_pattern(pixel: Pixel, tiles: vec2f, distortion: vec2f) -> vec4f {
    let uv = (to_wind_axes(pixel.rest) / BROAD_TILE + water.streak_offset) * tiles + distortion;
    return textureSampleLevel(patterns, tiled, uv, log2(pixel.blur * max(tiles.x, tiles.y) * (0.8 * PATTERN_SIZE / BROAD_TILE)));
}

// From 0 to 1: long lines of old foam along the wind, which wander and gather in bands.
fn wind_streaks(pixel: Pixel) -> f32 {
    let bands = read_broad_pattern(pixel, vec2f(3.0, 11.0), vec2f(0.0));
    let lines = read_broad_pattern(pixel, vec2f(13.0, 131.0), vec2f(0.7, 1.1) * bands.gb);
    return smoothstep(0.38, 0.95, 0.5 * lines.r + 0.5 * lines.g + 0.6 * (bands.g - 0.5));
}
