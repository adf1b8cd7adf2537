// Trochoid's parity test, as a canvas shader for Godot 4.
//
// Copy the bytes of a case's table, texels and points each into an RGBA8 image that is 8,192 pixels
// wide, its last row padded. Fill a SubViewport that is 32 pixels wide, with a row for each point,
// with a ColorRect of this material. Its image, converted to FORMAT_RG8, is the bytes of the words.
shader_type canvas_item;

uniform highp sampler2D trochoid_table : filter_nearest;
uniform highp sampler2D trochoid_maps : filter_nearest;
uniform highp sampler2D trochoid_points : filter_nearest;

int trochoid_load_word(highp sampler2D pixels, int index) {
	uvec4 bytes = uvec4(round(texelFetch(pixels, ivec2(index & 8191, index >> 13), 0) * 255.0));
	return int(bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u));
}

ivec4 trochoid_load_row(highp sampler2D pixels, int row) {
	return ivec4(trochoid_load_word(pixels, 4 * row), trochoid_load_word(pixels, 4 * row + 1),
			trochoid_load_word(pixels, 4 * row + 2), trochoid_load_word(pixels, 4 * row + 3));
}

ivec4 trochoid_row(int block, int row) { return trochoid_load_row(trochoid_table, 1024 * block + row); }
ivec4 trochoid_texel(int index) { return trochoid_load_row(trochoid_maps, index); }
ivec4 trochoid_disturbance_texel(int index) { return trochoid_texel(trochoid_texel(0).w + index); }

// LIBRARY

void fragment() {
	ivec2 pixel = ivec2(FRAGCOORD.xy);
	TrochoidWords words = trochoid_parity(
			trochoid_load_row(trochoid_points, 2 * pixel.y), trochoid_load_row(trochoid_points, 2 * pixel.y + 1));
	ivec4 rows[4] = { words.row0, words.row1, words.row2, words.row3 };
	int bits = rows[pixel.x >> 3][(pixel.x >> 1) & 3] >> (16 * (pixel.x & 1));
	COLOR = vec4(float(bits & 255), float((bits >> 8) & 255), 0.0, 255.0) / 255.0;
}
