// Tiling patterns that are generated once.

#import gpu/math.wgsl
#import gpu/texel.wgsl
#import water/common.wgsl

fn wrap(cell: vec2i, cells: i32) -> vec2i {
    return (cell + 4 * cells) % cells;
}

// Gradient noise from about -1 to 1, with `cells` across the tile.
fn noise(uv: vec2f, cells: i32, seed: u32) -> f32 {
    let coord = uv * f32(cells);
    let within = fract(coord);
    let ease = within * within * within * (within * (6.0 * within - 15.0) + 10.0);
    var sum = 0.0;
    for (var index = 0; index < 4; index++) {
        let corner = vec2(index & 1, index >> 1u);
        let angle = TAU * hash4(wrap(vec2i(floor(coord)) + corner, cells), seed).x;
        let weight = abs(1.0 - vec2f(corner) - ease);
        sum += weight.x * weight.y * dot(vec2f(cos(angle), sin(angle)), within - vec2f(corner));
    }
    return 1.6 * sum;
}

fn fbm(uv: vec2f, cells: i32, seed: u32) -> f32 {
    var sum = 0.0;
    for (var octave = 0u; octave < 4u; octave++) {
        sum += noise(uv, cells << octave, seed + octave) * pow(0.55, f32(octave));
    }
    return 0.75 * sum;
}

// Worley noise. X: the distance to the nearest bubble, scaled by its size. Y: the distance to the
// wall between the nearest two, as a smooth minimum that rounds its corners.
fn worley(uv: vec2f, cells: i32, seed: u32) -> vec2f {
    let coord = uv * f32(cells);
    var nearest = 9.0;
    var sum = 0.0;
    var largest = 0.0;
    for (var index = 0; index < 25; index++) {
        let cell = vec2i(floor(coord)) + vec2(index % 5, index / 5) - 2;
        let random_values = hash4(wrap(cell, cells), seed);
        let point_distance = distance(coord, vec2f(cell) + 0.1 + 0.8 * random_values.xy);
        nearest = min(nearest, point_distance / (0.55 + 0.75 * random_values.z));
        let weight = exp(-7.0 * point_distance);
        sum += weight;
        largest = max(largest, weight);
    }
    return vec2f(nearest, log(largest / max(sum - largest, 1e-12)) / 7.0);
}

// R: foam lace. G, B: low-frequency noise. A: the cartoon's cell pattern.
// Foam shows where its density passes 1 - lace, so as it thins, round holes of three sizes open and
// grow until only threads are left. The weights leave the lace running from about 0 to 1.
fn foam_patterns(at: Texel) -> vec4f {
    let uv = at.uv;
    let warp = vec2f(fbm(uv, 6, 10u), fbm(uv, 6, 20u));
    let large = worley(uv + 0.035 * warp, 7, 1u);
    let middling = worley(uv + 0.025 * warp, 19, 2u);
    let small = worley(uv + 0.015 * warp, 53, 3u);
    let walls = 0.16 * exp(-9.0 * max(large.y, 0.0)) + 0.12 * exp(-7.0 * max(middling.y, 0.0));
    let lace = 0.46 * large.x + 0.36 * middling.x + 0.2 * small.x + walls + 0.12 * fbm(uv, 24, 30u);

    let sway = vec2f(noise(uv, 9, 40u), noise(uv, 9, 41u));
    let cell_pattern = worley(uv + 0.016 * sway, 6, 4u).y;
    return vec4f(1.25 * lace - 0.2, 0.5 + 0.5 * fbm(uv, 8, 50u), 0.5 + 0.5 * fbm(uv, 5, 60u), 0.15 + cell_pattern);
}

// The ripples' envelopes: two smooth complex Gaussian fields with a mean square of 2, the second
// twice as fine.
fn envelopes(at: Texel) -> vec4f {
    const TERMS = 96;
    var sum = vec4f(0.0);
    for (var term = 0; term < TERMS; term++) {
        let random_values = hash4(vec2(term, 0), 70u);
        let spread = sqrt(-2.0 * log(0.05 + 0.95 * random_values.x)) * vec2f(cos(TAU * random_values.y), sin(TAU * random_values.y));
        let phases = TAU * (vec2f(dot(round(3.0 * spread), at.uv), dot(round(6.0 * spread), at.uv)) + random_values.zw);
        sum += vec4f(cos(phases.x), sin(phases.x), cos(phases.y), sin(phases.y));
    }
    return sum * sqrt(2.0 / f32(TERMS));
}
