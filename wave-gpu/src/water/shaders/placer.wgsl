// Places every vertex of a basin's tiles ahead of the draw, for `place_ready_vertex`.

// Three for each `Tile`.
@group(2) @binding(0) var<storage, read> tiles: array<vec2i>;
@group(2) @binding(1) var<storage, read_write> vertices: array<Ready>;

@compute @workgroup_size(CELLS + 1u, CELLS + 1u)
fn place_tile(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
    let tile = Tile(vec4i(tiles[3u * id.x], tiles[3u * id.x + 1u]), bitcast<vec2f>(tiles[3u * id.x + 2u]));
    let vertex = vertex_of(tile, index);
    vertices[id.x * (CELLS + 1u) * (CELLS + 1u) + index] = Ready(
        vertex.position,
        vertex.neighbours,
        vec4f(vertex.rest, vertex.local.xy),
        vec4f(vertex.normal, vertex.local.z),
        vertex.shape,
        vertex.velocity,
        dot(vec3u(vertex.cell + 0.5), vec3u(1u, 0x100u, 0x10000u)),
    );
}
