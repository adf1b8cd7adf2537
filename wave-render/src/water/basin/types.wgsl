// What `open.wgsl` and `site.wgsl` both return.

// The kernel's result for a vertex, with how far the surf has carried its foam, and metres along and
// across a river.
struct Displaced {
    offset: vec3i,
    normal: vec3i,
    velocity: vec3i,
    crest: i32,
    level: i32,
    surge: vec2f,
    stream: vec2f,
}

// The same in floats, with any disturbances. `held` is how far patterns are moved from the rest point,
// and `wake` is `Vertex.wake`.
struct Moved {
    offset: vec3f,
    normal: vec3f,
    velocity: vec3f,
    crest: f32,
    held: vec2f,
    wake: vec3f,
}

// What a site adds to a pixel.
struct Shore {
    // Metres of water over the bed, and to the water's moving edge.
    water_depth: f32,
    edge: f32,
    // The share of ripples and of crest foam that the shallows leave.
    wave_share: f32,
    // Foam at the edge, and foam of breakers and rapids.
    swash: f32,
    whitewater: f32,
    // The current's speed, how rough it makes the water, and 1 in a river except at its mouth.
    speed: f32,
    turbulence: f32,
    river_share: f32,
    // Flow mapping: the offsets of two copies of every pattern, and their weights.
    flow_offsets: vec4f,
    flow_weights: vec2f,
}
