// One step of foam's memory. The levels lie side by side; red lingers, and green is fresh.

// How much red and green fade, and 1 if the levels have moved since the last step.
@group(2) @binding(2) var<uniform> fading: vec4f;
@group(2) @binding(3) var before: texture_2d<f32>;

fn is_inside(texel: vec2f, size: f32) -> bool {
    return all(texel >= vec2f(0.5)) && all(texel <= vec2f(size - 0.5));
}

// Water that has just come into a level takes the foam of the next coarser one.
fn remembered(level: i32, texel: vec2f, size: f32) -> vec2f {
    let moved = water.foam_moves[level];
    let own = texel + moved.xy * fading.z;
    if is_inside(own, size) {
        return textureLoad(before, vec2i(own) + vec2(level * i32(size), 0), 0).rg;
    }
    let next = min(level + 1, FOAM_LEVELS - 1);
    let coarser = moved.zw + texel * (water.foam_places[next].z / water.foam_places[level].z);
    let uv = (coarser + vec2f(f32(next) * size, 0.0)) / vec2f(textureDimensions(before));
    return textureSampleLevel(before, clamped, uv, 0.0).rg * f32(is_inside(coarser, size));
}

fn remember(at: Texel) -> vec4f {
    let size = f32(textureDimensions(before).y);
    let level = i32(at.place.x / size);
    let texel = at.place - vec2f(f32(level) * size, 0.0);
    let grid = water.foam_grids[level];
    let crest = f32(trochoid_sample_rest_filtered(grid.xy + vec2i(texel) * grid.z, grid.w).crest) / 65536.0;
    let threshold = water.foam_places[level].w;
    let born = smoothstep(0.7 * threshold, 1.25 * threshold, crest);
    return vec4f(max(remembered(level, texel, size) - fading.xy, vec2f(born, born * born)), 0.0, 1.0);
}
