// Tiling patterns that are generated once, and the blur between mip levels.

@group(2) @binding(0) var finer: texture_2d<f32>;

fn wrap(cell: vec2i, cells: i32) -> vec2i {
    return (cell + 4 * cells) % cells;
}

// Gradient noise from about -1 to 1, with `cells` across the tile.
fn noise(uv: vec2f, cells: i32, seed: u32) -> f32 {
    let place = uv * f32(cells);
    let within = fract(place);
    let ease = within * within * within * (within * (6.0 * within - 15.0) + 10.0);
    var sum = 0.0;
    for (var index = 0; index < 4; index++) {
        let corner = vec2(index & 1, index >> 1u);
        let angle = TAU * random(wrap(vec2i(floor(place)) + corner, cells), seed).x;
        let weight = abs(1.0 - vec2f(corner) - ease);
        sum += weight.x * weight.y * dot(vec2f(cos(angle), sin(angle)), within - vec2f(corner));
    }
    return 1.6 * sum;
}

fn cloud(uv: vec2f, cells: i32, seed: u32) -> f32 {
    var sum = 0.0;
    for (var octave = 0u; octave < 4u; octave++) {
        sum += noise(uv, cells << octave, seed + octave) * pow(0.55, f32(octave));
    }
    return 0.75 * sum;
}

// Distances to the nearest of scattered bubbles of many sizes, and to the wall between the nearest
// two, with its corners rounded.
fn bubbles(uv: vec2f, cells: i32, seed: u32) -> vec2f {
    let place = uv * f32(cells);
    var nearest = 9.0;
    var sum = 0.0;
    var most = 0.0;
    for (var index = 0; index < 25; index++) {
        let cell = vec2i(floor(place)) + vec2(index % 5, index / 5) - 2;
        let dice = random(wrap(cell, cells), seed);
        let away = distance(place, vec2f(cell) + 0.1 + 0.8 * dice.xy);
        nearest = min(nearest, away / (0.55 + 0.75 * dice.z));
        let weight = exp(-7.0 * away);
        sum += weight;
        most = max(most, weight);
    }
    return vec2f(nearest, log(most / max(sum - most, 1e-12)) / 7.0);
}

// Lace, two clouds, and a net. Foam shows where its density passes 1 - lace, so as it thins, round
// holes of three sizes open and grow until only threads are left.
fn foam_patterns(at: Texel) -> vec4f {
    let uv = at.uv;
    let warp = vec2f(cloud(uv, 6, 10u), cloud(uv, 6, 20u));
    let large = bubbles(uv + 0.035 * warp, 7, 1u);
    let middling = bubbles(uv + 0.025 * warp, 19, 2u);
    let small = bubbles(uv + 0.015 * warp, 53, 3u);
    let walls = 0.16 * exp(-9.0 * max(large.y, 0.0)) + 0.12 * exp(-7.0 * max(middling.y, 0.0));
    let lace = 0.46 * large.x + 0.36 * middling.x + 0.2 * small.x + walls + 0.12 * cloud(uv, 24, 30u);

    let sway = vec2f(noise(uv, 9, 40u), noise(uv, 9, 41u));
    let net = bubbles(uv + 0.016 * sway, 6, 4u).y;
    return vec4f(1.25 * lace - 0.2, 0.5 + 0.5 * cloud(uv, 8, 50u), 0.5 + 0.5 * cloud(uv, 5, 60u), 0.15 + net);
}

// Two smooth complex fields with a mean square of 2, the second twice as fine.
fn envelopes(at: Texel) -> vec4f {
    const TERMS = 96;
    var sum = vec4f(0.0);
    for (var term = 0; term < TERMS; term++) {
        let dice = random(vec2(term, 0), 70u);
        let spread = sqrt(-2.0 * log(0.05 + 0.95 * dice.x)) * vec2f(cos(TAU * dice.y), sin(TAU * dice.y));
        let phases = TAU * (vec2f(dot(round(3.0 * spread), at.uv), dot(round(6.0 * spread), at.uv)) + dice.zw);
        sum += vec4f(cos(phases.x), sin(phases.x), cos(phases.y), sin(phases.y));
    }
    return sum * sqrt(2.0 / f32(TERMS));
}

// Wide enough that a bilinear tap of a coarse level shows no grid.
fn shrink_clamped(at: Texel) -> vec4f {
    let reach = 0.8 / vec2f(textureDimensions(finer));
    var sum = vec4f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let offset = 2.0 * vec2f(vec2(corner & 1, corner >> 1u)) - 1.0;
        sum += textureSampleLevel(finer, clamped, at.uv + offset * reach, 0.0);
    }
    return sum / 4.0;
}

fn shrink_tiled(at: Texel) -> vec4f {
    return textureSampleLevel(finer, tiled, at.uv, 0.0);
}
