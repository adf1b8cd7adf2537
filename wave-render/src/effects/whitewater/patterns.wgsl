// The tiling patterns of spray and waterfalls, drawn once.

#import effects/noise.wgsl
#import gpu/screen.wgsl

// Cover by scattered drops of many sizes.
fn drops(uv: vec2f, cells: f32, seed: u32) -> f32 {
    let coord = uv * cells;
    let random_values = hash3(vec3f(floor(coord), 0.0), vec3f(cells, cells, 1.0), seed);
    let radius = 0.3 * random_values.z * random_values.z * random_values.z;
    let away = distance(fract(coord), mix(vec2f(radius), vec2f(1.0 - radius), random_values.xy));
    return saturate((radius - away) * 256.0 / cells + 0.4) * saturate(20.0 * radius);
}

// Worley noise: the distance to the nearest of scattered points.
fn worley(uv: vec2f, count: f32, seed: u32) -> f32 {
    let coord = uv * count;
    var nearest = 9.0;
    for (var index = 0u; index < 9u; index++) {
        let cell = floor(coord) + vec2f(vec2(index % 3u, index / 3u)) - 1.0;
        nearest = min(nearest, distance(coord, cell + hash3(vec3f(cell, 0.0), vec3f(count, count, 1.0), seed).xy));
    }
    return nearest;
}

// R: fine noise. G: drops. B: smooth noise. A: foam lace.
@fragment
fn generate_patterns(screen: Screen) -> @location(0) vec4f {
    let uv = screen.uv;
    let lumps = fbm(uv, vec2f(5.0), 2u, 0.4, 1u);
    let cloud = fbm(uv, vec2f(7.0), 5u, 0.68, 10u);
    let bent = uv + 0.09 * (vec2f(lumps, cloud) - 0.5);
    let lace = 0.62 * worley(bent, 8.0, 20u) + 0.5 * worley(bent, 21.0, 21u);
    return vec4f(cloud, max(max(drops(uv, 29.0, 30u), drops(uv, 47.0, 31u)), drops(uv, 71.0, 32u)), lumps, lace);
}
