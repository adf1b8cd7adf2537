// Computes a tile's vertices with the exact kernel. `mod.rs` chooses the tiles.

#import gpu/math.wgsl
#import water/common.wgsl
#import water/mesh/vertex.wgsl
#import basin
#import disturbance
#import kernel
#const CELLS, GRID

// A wave is gone from the mesh at this many cells long, and whole at twice as many.
const CELLS_PER_WAVE = 2.2;
// How much further out the rim of the mesh is drawn: to within a pixel of the horizon.
const SKIRT = 64.0;

struct Tile {
    // Its corner in grid units from the anchor, the width of a cell, and its neighbours.
    @location(0) grid: vec4i,
    @location(1) morph: vec2f,
}

fn distance_of(point: vec2i) -> f32 {
    return length(vec3f(vec2f(point) / GRID, water.eye_height));
}

fn cell_at(range: f32) -> f32 {
    let cell_size = water.cell_size;
    return cell_size.x + range * mix(cell_size.y, cell_size.z, range * range / (range * range + cell_size.w * cell_size.w));
}

// Gusts roughen the water in drifting patches, a hundred metres or so across.
fn gustiness(rest: vec2f, cutoff: f32) -> f32 {
    let point = TAU * (rest * water.gust_scale + water.gust_offset);
    let bend = vec2f(sin(dot(point, vec2f(5.0, 8.0))), sin(dot(point, vec2f(-11.0, 3.0))));
    let waves = sin(vec4f(17.0, -7.0, 41.0, -53.0) * point.x + vec4f(6.0, 23.0, -29.0, -47.0) * point.y + 2.0 * bend.xyyx);
    return exp2(water.gusts * dot(waves, vec4f(0.9, 0.9, 0.6, 0.5)) * saturate(2.0 - cutoff / 100.0));
}

fn vertex_of(tile: Tile, index: u32) -> Vertex {
    let corner = vec2i(vec2(index % (CELLS + 1u), index / (CELLS + 1u)));
    let start = tile.grid.xy + corner * tile.grid.z;
    let morph = saturate((distance_of(start) - tile.morph.x) * tile.morph.y);
    let morphed = start - (corner & vec2(1)) * i32(morph * f32(tile.grid.z));
    let point = clamp(morphed, water.bounds.xy, water.bounds.zw);

    // From here on all depends on `point` alone, so tiles that share a vertex agree on it.
    let cutoff = clamp(CELLS_PER_WAVE * cell_at(distance_of(point)), max(water.min_cutoff, 1e-3), 1e5);
    let on_rim = any(point == water.rim.xy) || any(point == water.rim.zw);
    let rest = (vec2f(point) / GRID + water.anchor_offset) * select(1.0, SKIRT, on_rim);
    let displaced = displace_water(point, rest, i32(cutoff * GRID));
    let moved = disturb(displaced, point, rest, i32(cutoff * GRID));
    // The level and the offset both include the tide.
    let position = vec3f(rest.x, water.level - trochoid_length(trochoid_tide()), rest.y) + moved.offset;

    return Vertex(
        clip_of(position),
        position,
        rest + displaced.surge + moved.held,
        moved.normal,
        vec4f(moved.crest, log2(1.6 * cutoff), gustiness(rest, cutoff), exp(-water.fog_density * length(position))),
        moved.velocity,
        vec3f(vec2f(corner), log2(f32(tile.grid.z))),
        u32(tile.grid.w),
        vec3f(displaced.stream, moved.offset.y - trochoid_length(displaced.level)),
        vec3f(moved.wake.xy, max(moved.wake.z, displaced.calm)),
    );
}

@vertex
fn tile_vertex(tile: Tile, @builtin(vertex_index) index: u32) -> Vertex {
    return vertex_of(tile, index);
}
