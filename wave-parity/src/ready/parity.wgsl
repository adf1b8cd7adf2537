// Trochoid's parity test, as a compute shader. Its entry point is main.
//
// Bind a case's table, texels and points as storage buffers 0, 1 and 2 of group 0, and room for its
// words as 3. Dispatch one workgroup for each 64 points.

// LIBRARY

@group(0) @binding(0) var<storage> trochoid_table: array<vec4<i32>>;
@group(0) @binding(1) var<storage> trochoid_maps: array<vec4<i32>>;
@group(0) @binding(2) var<storage> trochoid_points: array<vec4<i32>>;
@group(0) @binding(3) var<storage, read_write> trochoid_words: array<TrochoidWords>;

fn trochoid_row(block: i32, row: i32) -> vec4<i32> { return trochoid_table[1024 * block + row]; }
fn trochoid_texel(index: i32) -> vec4<i32> { return trochoid_maps[index]; }
fn trochoid_disturbance_texel(index: i32) -> vec4<i32> { return trochoid_maps[trochoid_maps[0].w + index]; }

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    // An automatic layout has binding 1 only if it is used, which it is not in open water.
    _ = trochoid_maps[0];
    trochoid_words[id.x] = trochoid_parity(trochoid_points[2u * id.x], trochoid_points[2u * id.x + 1u]);
}
