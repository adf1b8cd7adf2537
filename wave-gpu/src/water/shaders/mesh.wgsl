// Places the mesh's vertices with the exact kernel. `mesh.rs` chooses the tiles.

const GRID = 4096.0;
// A wave is gone from the mesh at this many cells long, and whole at twice as many.
const CELLS_PER_WAVE = 2.2;
// How much further out the rim of the mesh is drawn: to within a pixel of the horizon.
const SKIRT = 64.0;

struct Tile {
    // Its corner in grid units from the anchor, the width of a cell, and its neighbours.
    @location(0) place: vec4i,
    @location(1) morph: vec2f,
}

struct Vertex {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // Where this water rests. Ripples and foam are read there, so that they ride the waves.
    @location(1) rest: vec2f,
    @location(2) normal: vec3f,
    // The crest factor; the logarithm of the wavelength at which the mesh has half a wave; how
    // rough gusts make the water; and the share of its light that fog lets through.
    @location(3) shape: vec4f,
    @location(4) velocity: vec3f,
    // Place in the tile in cells, and the logarithm of a cell's width.
    @location(5) cell: vec3f,
    // A bit for each dry hull near its tile, and `BORDER` if another basin is.
    @location(6) @interpolate(flat) neighbours: u32,
    // Metres along and across a river, and height over still water.
    @location(7) local: vec3f,
}

// A `Vertex` that `placer.wgsl` has left in a buffer.
struct Ready {
    @location(0) position: vec3f,
    @location(1) neighbours: u32,
    @location(2) rest_stream: vec4f,
    @location(3) normal_rise: vec4f,
    @location(4) shape: vec4f,
    @location(5) velocity: vec3f,
    // A byte for each part.
    @location(6) cell: u32,
}

// What the kernel says of a vertex, with how far the surf has carried its foam, and `Vertex.local`.
struct Moved {
    offset: vec3f,
    normal: vec3i,
    velocity: vec3i,
    crest: i32,
    surge: vec2f,
    local: vec3f,
}

// What a site adds to a pixel.
struct Shore {
    // Metres of water over the bed, and to the water's moving edge.
    column: f32,
    edge: f32,
    // The share of ripples and of crest foam that the shallows leave.
    calm: f32,
    // Foam at the edge, and foam of breakers and rapids.
    swash: f32,
    white: f32,
    // The current's speed, how rough it makes the water, and 1 in a river except at its mouth.
    speed: f32,
    stir: f32,
    inside: f32,
    // Where it flows: two shifts of every pattern, and their weights.
    carried: vec4f,
    shares: vec2f,
}

fn distance_of(place: vec2i) -> f32 {
    return length(vec3f(vec2f(place) / GRID, water.eye_height));
}

fn cell_at(range: f32) -> f32 {
    let density = water.density;
    return density.x + range * mix(density.y, density.z, range * range / (range * range + density.w * density.w));
}

// Gusts roughen the water in drifting patches, a hundred metres or so across.
fn gustiness(rest: vec2f, cutoff: f32) -> f32 {
    let place = TAU * (rest * water.gust_scale + water.gust_place);
    let bend = vec2f(sin(dot(place, vec2f(5.0, 8.0))), sin(dot(place, vec2f(-11.0, 3.0))));
    let waves = sin(vec4f(17.0, -7.0, 41.0, -53.0) * place.x + vec4f(6.0, 23.0, -29.0, -47.0) * place.y + 2.0 * bend.xyyx);
    return exp2(water.gusts * dot(waves, vec4f(0.9, 0.9, 0.6, 0.5)) * saturate(2.0 - cutoff / 100.0));
}

// Water past the far plane is drawn just inside it.
fn clip_of(position: vec3f) -> vec4f {
    var clip = water.to_clip * vec4f(position, 1.0);
    let beyond = select(clip.z > 0.999999 * clip.w, clip.z < 0.0, water.far_depth == 0.0);
    if beyond && clip.w > 0.0 {
        clip.z = clip.w * mix(1e-9, 0.999999, water.far_depth);
    }
    return clip;
}

fn vertex_of(tile: Tile, index: u32) -> Vertex {
    let corner = vec2i(vec2(index % (CELLS + 1u), index / (CELLS + 1u)));
    let start = tile.place.xy + corner * tile.place.z;
    let morph = saturate((distance_of(start) - tile.morph.x) * tile.morph.y);
    let slid = start - (corner & vec2(1)) * i32(morph * f32(tile.place.z));
    let place = clamp(slid, water.bounds.xy, water.bounds.zw);

    // From here on all depends on `place` alone, so tiles that share a vertex agree on it.
    let cutoff = clamp(CELLS_PER_WAVE * cell_at(distance_of(place)), max(water.least_cutoff, 1e-3), 1e5);
    let on_rim = any(place == water.rim.xy) || any(place == water.rim.zw);
    let rest = (vec2f(place) / GRID + water.anchor_place) * select(1.0, SKIRT, on_rim);
    let moved = move_water(place, rest, i32(cutoff * GRID));
    let position = vec3f(rest.x, water.level, rest.y) + moved.offset;

    return Vertex(
        clip_of(position),
        position,
        rest + moved.surge,
        trochoid_normal(moved.normal),
        vec4f(f32(moved.crest) / 65536.0, log2(1.6 * cutoff), gustiness(rest, cutoff), exp(-water.fog_density * length(position))),
        trochoid_vector(moved.velocity),
        vec3f(vec2f(corner), log2(f32(tile.place.z))),
        u32(tile.place.w),
        moved.local,
    );
}

@vertex
fn place_vertex(tile: Tile, @builtin(vertex_index) index: u32) -> Vertex {
    return vertex_of(tile, index);
}

@vertex
fn place_ready_vertex(ready: Ready) -> Vertex {
    return Vertex(
        clip_of(ready.position),
        ready.position,
        ready.rest_stream.xy,
        ready.normal_rise.xyz,
        ready.shape,
        ready.velocity,
        vec3f((vec3(ready.cell) >> vec3(0u, 8u, 16u)) & vec3(255u)),
        ready.neighbours,
        vec3f(ready.rest_stream.zw, ready.normal_rise.w),
    );
}

// The same triangles from above, round the lens.
@vertex
fn place_over_lens(tile: Tile, @builtin(vertex_index) index: u32) -> Vertex {
    var vertex = vertex_of(tile, index);
    vertex.clip = vec4f((vertex.position.xz - water.lens.xy) * vec2f(water.lens.z, -water.lens.z), 0.5, 1.0);
    return vertex;
}

@fragment
fn measure_height(vertex: Vertex) -> @location(0) u32 {
    if is_elsewhere(vertex) {
        discard;
    }
    return max(bitcast<u32>(vertex.position.y), 1u);
}
