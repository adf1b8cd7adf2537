// The tiling patterns of spray and waterfalls, drawn once.

// Cover by scattered drops of many sizes.
fn drops(uv: vec2f, cells: f32, seed: u32) -> f32 {
    let place = uv * cells;
    let dice = scatter(vec3f(floor(place), 0.0), vec3f(cells, cells, 1.0), seed);
    let radius = 0.3 * dice.z * dice.z * dice.z;
    let away = distance(fract(place), mix(vec2f(radius), vec2f(1.0 - radius), dice.xy));
    return saturate((radius - away) * 256.0 / cells + 0.4) * saturate(20.0 * radius);
}

// Distance to the nearest of scattered points, which is greatest on the walls between them.
fn cells(uv: vec2f, count: f32, seed: u32) -> f32 {
    let place = uv * count;
    var nearest = 9.0;
    for (var index = 0u; index < 9u; index++) {
        let cell = floor(place) + vec2f(vec2(index % 3u, index / 3u)) - 1.0;
        nearest = min(nearest, distance(place, cell + scatter(vec3f(cell, 0.0), vec3f(count, count, 1.0), seed).xy));
    }
    return nearest;
}

// Red: ragged clouds. Green: drops. Blue: smooth lumps. Alpha: lace.
@fragment
fn paint_froth(screen: Screen) -> @location(0) vec4f {
    let uv = screen.uv;
    let lumps = fractal(uv, vec2f(5.0), 2u, 0.4, 1u);
    let cloud = fractal(uv, vec2f(7.0), 5u, 0.68, 10u);
    let bent = uv + 0.09 * (vec2f(lumps, cloud) - 0.5);
    let lace = 0.62 * cells(bent, 8.0, 20u) + 0.5 * cells(bent, 21.0, 21u);
    return vec4f(cloud, max(max(drops(uv, 29.0, 30u), drops(uv, 47.0, 31u)), drops(uv, 71.0, 32u)), lumps, lace);
}
