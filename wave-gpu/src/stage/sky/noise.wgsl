// Tiling noise, drawn once.

#import effects/noise.wgsl
#import gpu/screen.wgsl

const SLICES = 64.0;

// Red: patches, for cumulus. Green: streaks, for cirrus. Blue: smooth hills. Alpha: grain.
@fragment
fn paint_noise(screen: Screen) -> @location(0) vec4f {
    let uv = screen.uv;
    let hills = fbm(uv, vec2f(6.0), 3u, 0.45, 10u);
    let patches = 0.9 * fbm(uv, vec2f(13.0), 4u, 0.52, 20u) + 0.45 * hills - 0.175;
    let streaks = fbm(uv + vec2f(0.03, 0.07) * hills, vec2f(3.0, 8.0), 5u, 0.62, 30u);
    return vec4f(patches, streaks, hills, fbm(uv, vec2f(23.0), 4u, 0.8, 40u));
}

// Round lumps with creases between them (Worley, 1996): 1 at a lump's heart.
fn lumps(uvw: vec3f, cells: f32, seed: u32) -> f32 {
    let place = uvw * cells;
    var nearest = 1.0;
    for (var index = 0u; index < 27u; index++) {
        let cell = floor(place) + vec3f(vec3u(index, index / 3u, index / 9u) % 3u) - 1.0;
        let offset = cell + hash3(cell, vec3f(cells), seed) - place;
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
