// What `open.wgsl` and `site.wgsl` both return.

// The kernel's result for a vertex, with how far the surf has carried its foam. `stream` is metres along
// and across a river; on a coast it is a vector that `coast.wgsl` describes. `calm` is the share of
// ripples and whitecaps that a lee takes.
struct Displaced {
    offset: vec3i,
    normal: vec3i,
    velocity: vec3i,
    crest: i32,
    level: i32,
    surge: vec2f,
    stream: vec2f,
    calm: f32,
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
    // On a coast: how much sand and air the surf has stirred into the water, how much of it is a
    // breaker's roller, and how much the face of one that is about to break. Under a lip that falls to -1.
    stirred: f32,
    roller: f32,
    face: f32,
    // The current's speed, how rough it makes the water, and 1 in a river except at its mouth.
    speed: f32,
    turbulence: f32,
    river_share: f32,
    // In rapids: the slope of standing waves and of humps over rocks, and their height from about -1
    // to 1; and the metres by which a rock turns the streamlines aside.
    standing: vec3f,
    parting: f32,
    // Flow mapping: the offsets of two copies of every pattern, and their weights.
    flow_offsets: vec4f,
    flow_weights: vec2f,
}
