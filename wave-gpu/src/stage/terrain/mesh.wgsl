// Places the terrain's vertices. `tiles.rs` chooses the tiles.

#import common.wgsl
#binding heights, land

const CELLS = 16u;

struct Land {
    // The map's first sample, at the height that the map counts from.
    origin: vec3f,
    // Metres between samples.
    cell: f32,
    // From a position to the user's picture: an offset, and a scale.
    drape: vec4f,
    // As in `tiles.rs`.
    eye_height: f32,
    fineness: f32,
    // As in `heights.rs`.
    sink: f32,
    floor: f32,
    // The settings, with the cliff in radians and the snow line from the eye.
    beach: f32,
    cliff: f32,
    snow_line: f32,
    tile: f32,
    kind: u32,
    has_drape: u32,
    // The sea's level.
    sea: f32,
}

struct Ground {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
}

fn last_sample() -> vec2f {
    return vec2f(textureDimensions(heights)) - 1.0;
}

// `place` is in cells.
fn height_at(place: vec2f) -> f32 {
    let within = clamp(place, vec2f(0.0), last_sample());
    let first = min(floor(within), last_sample() - 1.0);
    let texel = vec2i(first);
    let near = vec2f(textureLoad(heights, texel, 0).r, textureLoad(heights, texel + vec2(1, 0), 0).r);
    let far = vec2f(textureLoad(heights, texel + vec2(0, 1), 0).r, textureLoad(heights, texel + 1, 0).r);
    let row = mix(near, far, within.y - first.y);
    let rim = mix(row.x, row.y, within.x - first.x);
    return max(rim - land.sink * land.cell * dot(abs(place - within), vec2f(1.0)), min(rim, land.floor));
}

// Before a tile meets a coarser one, its odd vertices have slid onto its even ones.
@vertex
fn place_land(@location(0) tile: vec3f, @builtin(vertex_index) index: u32) -> Ground {
    let corner = vec2(index % (CELLS + 1u), index / (CELLS + 1u));
    let start = tile.xy + vec2f(corner) * tile.z;
    let range = length(vec3f(land.origin.xz + start * land.cell, land.eye_height));
    let slid = saturate((range / (2.0 * land.fineness * tile.z * land.cell) - 0.8) / 0.19);
    let place = start - vec2f(corner & vec2(1u)) * (slid * tile.z);
    let position = land.origin + vec3f(place.x * land.cell, height_at(place), place.y * land.cell);
    return Ground(globals.to_clip * vec4f(position, 1.0), position);
}

@fragment
fn cast_land() {}
