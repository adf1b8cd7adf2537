// The terrain's tiling detail textures, baked once. RG: slope along u and v. B: ambient occlusion
// (1 is unoccluded). A: tone.

#import effects/noise.wgsl
#import gpu/math.wgsl
#import gpu/screen.wgsl

const TEXEL = 1.0 / 512.0;

fn pack_texel(here: vec3f, right: f32, below: f32) -> vec4f {
    return vec4f((vec2f(right, below) - here.x) / TEXEL, here.yz);
}

// Voronoi cells, each with a tilted flat face. Returns height, distance to a crack (F2 - F1), and a
// tone.
fn blocks(uv: vec2f, counts: vec2f, seed: u32) -> vec3f {
    let coord = uv * counts;
    var nearest = vec2f(9.0);
    var block = vec2f(0.0);
    for (var index = 0u; index < 9u; index++) {
        let cell = floor(coord) + vec2f(vec2(index % 3u, index / 3u)) - 1.0;
        let random_values = hash3(vec3f(cell, 0.0), vec3f(counts, 1.0), seed);
        let offset = coord - cell - 0.1 - 0.8 * random_values.xy;
        // A sheared, mostly Chebyshev metric makes the cells blocky.
        let away = mix(length(offset), max(abs(offset.x + 0.2 * offset.y), abs(offset.y)), 0.8);
        if away < nearest.x {
            block = vec2f(dot(offset / counts, fract(random_values.zz * vec2f(37.0, 91.0)) - 0.5), random_values.z);
        }
        nearest = vec2f(min(nearest.x, away), min(nearest.y, max(nearest.x, away)));
    }
    let crack = nearest.y - nearest.x;
    let bevel = saturate(crack / (0.08 + 0.4 * fract(13.0 * block.y)));
    return vec3f((1.1 * block.x + 0.16 * block.y / counts.y) * bevel, crack, block.y);
}

fn stone(uv: vec2f) -> vec3f {
    let rough = fbm(uv, vec2f(7.0, 13.0), 5u, 0.62, 3u) - 0.5;
    let bent = uv + vec2f(0.012, 0.01) * rough;
    let large = blocks(bent, vec2f(5.0, 6.0), 1u);
    let small = blocks(bent + 0.3 * large.z * vec2f(1.0, 0.1), vec2f(12.0, 27.0), 2u);
    // Noise closes some of the cracks.
    let closed = smoothstep(-0.14, 0.06, rough);
    let ao = mix(smoothstep(0.0, 0.05, large.y), 1.0, 0.3 + 0.65 * closed) * mix(smoothstep(0.0, 0.12, small.y), 1.0, 0.95 - 0.35 * closed);
    return vec3f(large.x + 0.7 * small.x + 0.016 * rough, ao, 0.45 * large.z + 0.3 * small.z + 0.125 + 0.9 * rough);
}

@fragment
fn bake_stone(screen: Screen) -> @location(0) vec4f {
    return pack_texel(stone(screen.uv), stone(screen.uv + vec2f(TEXEL, 0.0)).x, stone(screen.uv + vec2f(0.0, TEXEL)).x);
}

// Scatters ellipsoids over `under`, which holds a slope, a height and a tone.
fn scatter_pebbles(under: vec4f, uv: vec2f, count: f32, fraction: f32, seed: u32) -> vec4f {
    let coord = uv * count;
    var top = under;
    for (var index = 0u; index < 9u; index++) {
        let cell = floor(coord) + vec2f(vec2(index % 3u, index / 3u)) - 1.0;
        let random_values = hash3(vec3f(cell, 0.0), vec3f(count, count, 1.0), seed);
        let more = fract(random_values * 61.0);
        let along = vec2f(cos(PI * more.x), sin(PI * more.x));
        let radius = 0.35 + 0.4 * more.y;
        let offset = (coord - cell - random_values.xy) / radius;
        let own = vec2f(dot(offset, along), 1.45 * dot(offset, vec2f(-along.y, along.x)));
        let dome = sqrt(max(1.0 - dot(own, own), 0.0));
        let height = (0.25 + 0.75 * dome) * radius * pow(16.0 / count, 0.45) * 1.6;
        if dome > 0.0 && height > top.z && more.z < fraction {
            top = vec4f(-0.55 * (own.x * along + 1.45 * own.y * vec2f(-along.y, along.x)) / (dome + 0.3), height, random_values.z);
        }
    }
    return top;
}

@fragment
fn bake_pebbles(screen: Screen) -> @location(0) vec4f {
    var top = scatter_pebbles(vec4f(0.0, 0.0, 0.12, 0.4), screen.uv, 71.0, 1.0, 1u);
    top = scatter_pebbles(top, screen.uv, 33.0, 0.8, 2u);
    top = scatter_pebbles(top, screen.uv, 15.0, 0.3, 3u);
    return vec4f(top.xy, saturate(top.z), top.w);
}

// Tussocks of fine blades.
fn turf(uv: vec2f) -> vec3f {
    let clumps = fbm(uv, vec2f(11.0), 3u, 0.7, 5u);
    let blades = fbm(uv + 0.05 * clumps, vec2f(83.0), 2u, 0.9, 9u);
    return vec3f(0.03 * clumps + 0.008 * blades, 0.5 + 1.1 * (clumps - 0.5) + 1.3 * (blades - 0.5), clumps);
}

@fragment
fn bake_turf(screen: Screen) -> @location(0) vec4f {
    return pack_texel(turf(screen.uv), turf(screen.uv + vec2f(TEXEL, 0.0)).x, turf(screen.uv + vec2f(0.0, TEXEL)).x);
}
