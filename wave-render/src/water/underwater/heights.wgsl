// Draws the mesh from above into the height map round the near plane.

#import water/common.wgsl
#import water/mesh/tile.wgsl
#import water/mesh/vertex.wgsl
#import basin

@vertex
fn vertex_from_above(tile: Tile, @builtin(vertex_index) index: u32) -> Vertex {
    var vertex = vertex_of(tile, index);
    vertex.clip = vec4f((vertex.position.xz - water.near_plane.xy) * vec2f(water.near_plane.z, -water.near_plane.z), 0.5, 1.0);
    return vertex;
}

@fragment
fn store_height(vertex: Vertex) -> @location(0) u32 {
    if is_in_other_basin(vertex) {
        discard;
    }
    // Zero is kept for no water.
    return max(bitcast<u32>(vertex.position.y), 1u);
}
