// The terrain's vertex shader. `tiles.rs` selects the tiles.

#import common.wgsl
#binding heights

const CELLS = 16u;

struct TerrainVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
}

fn last_sample() -> vec2f {
    return vec2f(textureDimensions(heights)) - 1.0;
}

// `coord` is in cells.
fn height_at(coord: vec2f) -> f32 {
    let within = clamp(coord, vec2f(0.0), last_sample());
    let first = min(floor(within), last_sample() - 1.0);
    let texel = vec2i(first);
    let near = vec2f(textureLoad(heights, texel, 0).r, textureLoad(heights, texel + vec2(1, 0), 0).r);
    let far = vec2f(textureLoad(heights, texel + vec2(0, 1), 0).r, textureLoad(heights, texel + 1, 0).r);
    let row = mix(near, far, within.y - first.y);
    let rim = mix(row.x, row.y, within.x - first.x);
    return max(rim - globals.terrain.sink * globals.terrain.cell * dot(abs(coord - within), vec2f(1.0)), min(rim, globals.terrain.floor));
}

// CDLOD geomorphing: odd vertices move onto even ones before a tile meets a coarser one.
@vertex
fn terrain_vertex(@location(0) tile: vec4f, @builtin(vertex_index) index: u32) -> TerrainVaryings {
    let corner = vec2(index % (CELLS + 1u), index / (CELLS + 1u));
    let start = tile.xy + vec2f(corner) * tile.z;
    let range = length(vec3f(globals.terrain.origin.xz + start * globals.terrain.cell, globals.terrain.eye_height));
    let morph = saturate((range / (2.0 * tile.w * tile.z * globals.terrain.cell) - 0.8) / 0.19);
    let coord = start - vec2f(corner & vec2(1u)) * (morph * tile.z);
    let position = globals.terrain.origin + vec3f(coord.x * globals.terrain.cell, height_at(coord), coord.y * globals.terrain.cell);
    return TerrainVaryings(globals.to_clip * vec4f(position, 1.0), position);
}

@fragment
fn terrain_shadow_fragment() {}
