// Computes every vertex of a basin's tiles ahead of the draw, for `stored_vertex`.

#import water/mesh/tile.wgsl
#import water/mesh/vertex.wgsl
#binding tile_words, vertices
#const CELLS

@compute @workgroup_size(CELLS + 1u, CELLS + 1u)
fn compute_tile(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
    let tile = Tile(vec4i(tile_words[3u * id.x], tile_words[3u * id.x + 1u]), bitcast<vec2f>(tile_words[3u * id.x + 2u]));
    let vertex = vertex_of(tile, index);
    let slope = vec2u(vec2i(round(4095.0 * vertex.wake.xy))) << vec2(19u);
    vertices[id.x * (CELLS + 1u) * (CELLS + 1u) + index] = StoredVertex(
        vertex.position,
        vertex.neighbours | slope.y,
        vec4f(vertex.rest, vertex.local.xy),
        vec4f(vertex.normal, vertex.local.z),
        vertex.shape,
        vertex.velocity,
        dot(vec4u(vec4f(vertex.cell, 63.0 * vertex.wake.z) + 0.5), vec4u(1u, 0x10u, 0x100u, 0x2000u)) | slope.x,
    );
}
