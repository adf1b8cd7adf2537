// Trochoid's parity test, as a compute shader for shader model 5 and up. Its entry point is main.
//
// Bind a case's table, texels and points as t0, t1 and t2, and room for its words as u3. Each is a
// structured buffer with a stride of 16 bytes. Dispatch one group for each 64 points.

StructuredBuffer<int4> trochoid_table : register(t0);
StructuredBuffer<int4> trochoid_maps : register(t1);
StructuredBuffer<int4> trochoid_points : register(t2);
RWStructuredBuffer<int4> trochoid_words : register(u3);

int4 trochoid_row(int block, int row) { return trochoid_table[1024 * block + row]; }
int4 trochoid_texel(int index) { return trochoid_maps[index]; }
int4 trochoid_disturbance_texel(int index) { return trochoid_maps[trochoid_maps[0].w + index]; }

// LIBRARY

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    TrochoidWords words = trochoid_parity(trochoid_points[2 * id.x], trochoid_points[2 * id.x + 1]);
    trochoid_words[4 * id.x] = words.row0;
    trochoid_words[4 * id.x + 1] = words.row1;
    trochoid_words[4 * id.x + 2] = words.row2;
    trochoid_words[4 * id.x + 3] = words.row3;
}
