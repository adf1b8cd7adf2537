// Trochoid's parity test, as a Metal kernel. Its entry point is trochoid_main.
//
// Bind a case's table, texels and points as buffers 0, 1 and 2, and room for its words as 3.
// Dispatch one threadgroup of 64 threads for each 64 points.

#include <metal_stdlib>

struct TrochoidHost {
    const device int4 *table;
    const device int4 *maps;
};
inline int4 trochoid_row(TrochoidHost host, int block, int row) { return host.table[1024 * block + row]; }
inline int4 trochoid_texel(TrochoidHost host, int index) { return host.maps[index]; }
inline int4 trochoid_disturbance_texel(TrochoidHost host, int index) {
    return host.maps[host.maps[0].w + index];
}

// LIBRARY

kernel void trochoid_main(const device int4 *table [[buffer(0)]],
                          const device int4 *maps [[buffer(1)]],
                          const device int4 *points [[buffer(2)]],
                          device TrochoidWords *words [[buffer(3)]],
                          uint index [[thread_position_in_grid]]) {
    TrochoidHost host = {table, maps};
    words[index] = trochoid_parity(host, points[2 * index], points[2 * index + 1]);
}
