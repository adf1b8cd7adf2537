#version 310 es
// Trochoid's parity test, as a compute shader for OpenGL ES 3.1, OpenGL 4.5 or Vulkan.
//
// Bind a case's table, texels and points as storage buffers 0, 1 and 2, and room for its words as 3.
// Dispatch one group for each 64 points.

// LIBRARY

layout(std430, binding = 0) readonly buffer TrochoidTable { ivec4 trochoid_table[]; };
layout(std430, binding = 1) readonly buffer TrochoidMaps { ivec4 trochoid_maps[]; };
layout(std430, binding = 2) readonly buffer TrochoidPoints { ivec4 trochoid_points[]; };
layout(std430, binding = 3) writeonly buffer TrochoidOutput { TrochoidWords trochoid_words[]; };

ivec4 trochoid_row(int block, int row) { return trochoid_table[1024 * block + row]; }
ivec4 trochoid_texel(int index) { return trochoid_maps[index]; }
ivec4 trochoid_disturbance_texel(int index) { return trochoid_maps[trochoid_maps[0].w + index]; }

layout(local_size_x = 64) in;
void main() {
    uint index = gl_GlobalInvocationID.x;
    trochoid_words[index] = trochoid_parity(trochoid_points[2u * index], trochoid_points[2u * index + 1u]);
}
