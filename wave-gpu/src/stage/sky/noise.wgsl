// Tiling noise, drawn once.

const SLICES = 64.0;

// Three numbers from 0 to 1 for a cell of a repeating lattice (PCG3D; Jarzynski and Olano, 2020).
fn scatter(cell: vec3f, period: vec3f, seed: u32) -> vec3f {
    let wrapped = vec3u(cell - period * floor((cell + 0.5) / period));
    var v = (wrapped + seed * 977u) * 1664525u + 1013904223u;
    for (var pass_count = 0; pass_count < 2; pass_count++) {
        v.x += v.y * v.z;
        v.y += v.z * v.x;
        v.z += v.x * v.y;
        v ^= v >> vec3u(16u);
    }
    return vec3f(v >> vec3u(8u)) / 16777216.0;
}

// Gradient noise with random heights as well, without which it would be zero on its lattice.
fn swell(uv: vec2f, cells: vec2f, seed: u32) -> f32 {
    let place = uv * cells + f32(seed) * vec2f(0.37, 0.61);
    let inside = fract(place);
    let ease = inside * inside * inside * (inside * (6.0 * inside - 15.0) + 10.0);
    var sum = 0.0;
    for (var index = 0u; index < 4u; index++) {
        let corner = vec2f(f32(index & 1u), f32(index >> 1u));
        let random = scatter(vec3f(floor(place) + corner, 0.0), vec3f(cells, 1.0), seed);
        let slope = vec2f(cos(2.0 * PI * random.x), sin(2.0 * PI * random.x));
        let weight = mix(1.0 - ease, ease, corner);
        sum += weight.x * weight.y * (dot(slope, inside - corner) + 0.7 * (random.y - 0.5));
    }
    return sum;
}

// Has a mean of a half and a standard deviation of about 0.13.
fn fractal(uv: vec2f, first_cells: vec2f, octaves: u32, gain: f32, seed: u32) -> f32 {
    var cells = first_cells;
    var weight = 1.0;
    var sum = 0.0;
    var power = 0.0;
    for (var octave = 0u; octave < octaves; octave++) {
        sum += weight * swell(uv, cells, seed + octave);
        power += weight * weight;
        weight *= gain;
        // Odd counts keep the octaves' lattices from lining up.
        cells = 2.0 * cells + 1.0;
    }
    return 0.5 + 0.44 * sum / sqrt(power);
}

// Red: patches, for cumulus. Green: streaks, for cirrus. Blue: smooth hills. Alpha: grain.
@fragment
fn paint_noise(screen: Screen) -> @location(0) vec4f {
    let uv = screen.uv;
    let hills = fractal(uv, vec2f(6.0), 3u, 0.45, 10u);
    let patches = 0.9 * fractal(uv, vec2f(13.0), 4u, 0.52, 20u) + 0.45 * hills - 0.175;
    let streaks = fractal(uv + vec2f(0.03, 0.07) * hills, vec2f(3.0, 8.0), 5u, 0.62, 30u);
    return vec4f(patches, streaks, hills, fractal(uv, vec2f(23.0), 4u, 0.8, 40u));
}

// Round lumps with creases between them (Worley, 1996): 1 at a lump's heart.
fn lumps(uvw: vec3f, cells: f32, seed: u32) -> f32 {
    let place = uvw * cells;
    var nearest = 1.0;
    for (var index = 0u; index < 27u; index++) {
        let cell = floor(place) + vec3f(vec3u(index, index / 3u, index / 9u) % 3u) - 1.0;
        let offset = cell + scatter(cell, vec3f(cells), seed) - place;
        nearest = min(nearest, dot(offset, offset));
    }
    return 1.0 - nearest;
}

// Has a mean of about zero.
@fragment
fn paint_billows(screen: Screen) -> @location(0) vec4f {
    let uvw = vec3f(screen.uv, (f32(screen.slice) + 0.5) / SLICES);
    return vec4f(0.68 * lumps(uvw, 5.0, 1u) + 0.32 * lumps(uvw, 11.0, 2u) - 0.7);
}
