// Tiling noise, for textures that are drawn once.

#import gpu/math.wgsl

// Hashes a cell of a repeating lattice to three numbers from 0 to 1 (PCG3D; Jarzynski and Olano, 2020).
fn hash3(cell: vec3f, period: vec3f, seed: u32) -> vec3f {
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
fn gradient_noise(uv: vec2f, cells: vec2f, seed: u32) -> f32 {
    let coord = uv * cells + f32(seed) * vec2f(0.37, 0.61);
    let inside = fract(coord);
    let ease = inside * inside * inside * (inside * (6.0 * inside - 15.0) + 10.0);
    var sum = 0.0;
    for (var index = 0u; index < 4u; index++) {
        let corner = vec2f(f32(index & 1u), f32(index >> 1u));
        let random = hash3(vec3f(floor(coord) + corner, 0.0), vec3f(cells, 1.0), seed);
        let slope = vec2f(cos(2.0 * PI * random.x), sin(2.0 * PI * random.x));
        let weight = mix(1.0 - ease, ease, corner);
        sum += weight.x * weight.y * (dot(slope, inside - corner) + 0.7 * (random.y - 0.5));
    }
    return sum;
}

// Fractional Brownian motion, with a mean of 0.5 and a standard deviation of about 0.13.
fn fbm(uv: vec2f, first_cells: vec2f, octaves: u32, gain: f32, seed: u32) -> f32 {
    var cells = first_cells;
    var weight = 1.0;
    var sum = 0.0;
    var power = 0.0;
    for (var octave = 0u; octave < octaves; octave++) {
        sum += weight * gradient_noise(uv, cells, seed + octave);
        power += weight * weight;
        weight *= gain;
        // Odd counts keep the octaves' lattices from lining up.
        cells = 2.0 * cells + 1.0;
    }
    return 0.5 + 0.44 * sum / sqrt(power);
}
