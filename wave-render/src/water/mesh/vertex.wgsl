// A vertex of the mesh, as the rasteriser gets it and as the compute pass stores it.

#import water/common.wgsl

struct Vertex {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    // Where this water rests. Ripples and foam are read there, so that they ride the waves.
    @location(1) rest: vec2f,
    @location(2) normal: vec3f,
    // X: the crest factor. Y: log2 of the wavelength that the mesh has half faded out. Z: how rough
    // gusts make the water. W: the fog's transmittance.
    @location(3) shape: vec4f,
    @location(4) velocity: vec3f,
    // Position in the tile in cells, and log2 of a cell's width.
    @location(5) cell: vec3f,
    // A bit for each dry hull near its tile, and `BORDER` if another basin is.
    @location(6) @interpolate(flat) neighbours: u32,
    // Metres along and across a river, or on a coast `Displaced.stream`; and height over still water.
    @location(7) local: vec3f,
    // The part of the normal's slope that disturbances add, and the share of the sea that calm zones or a lee take.
    @location(8) wake: vec3f,
}

// A `Vertex` that `vertex_pass.wgsl` has left in a buffer.
struct StoredVertex {
    @location(0) position: vec3f,
    // The top 13 bits are the slope of `wake` along z.
    @location(1) neighbours: u32,
    @location(2) rest_stream: vec4f,
    @location(3) normal_rise: vec4f,
    @location(4) shape: vec4f,
    @location(5) velocity: vec3f,
    // Its parts in 4, 4 and 5 bits; then the calm of `wake` in 6, and its slope along x in 13.
    @location(6) cell: u32,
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

@vertex
fn stored_vertex(stored: StoredVertex) -> Vertex {
    return Vertex(
        clip_of(stored.position),
        stored.position,
        stored.rest_stream.xy,
        stored.normal_rise.xyz,
        stored.shape,
        stored.velocity,
        vec3f((vec3(stored.cell) >> vec3(0u, 4u, 8u)) & vec3(15u, 15u, 31u)),
        stored.neighbours & 0x7ffffu,
        vec3f(stored.rest_stream.zw, stored.normal_rise.w),
        vec3f(vec2f(vec2i(vec2(stored.cell, stored.neighbours)) >> vec2(19u)) / 4095.0, f32((stored.cell >> 13u) & 63u) / 63.0),
    );
}
