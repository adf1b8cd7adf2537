// The two functions that Trochoid's library asks of its host. upload.gd fills the uniforms.

uniform ivec4 trochoid_table[2048];
uniform highp sampler2D trochoid_maps : filter_nearest;

ivec4 trochoid_row(int block, int row) {
	return trochoid_table[1024 * block + row];
}

// Godot's images hold no 32-bit integers, and floats might not keep every pattern of bits. So each
// integer is the four bytes of one pixel.
int trochoid_word(int index) {
	vec4 pixel = texelFetch(trochoid_maps, ivec2(index & 8191, index >> 13), 0);
	uvec4 bytes = uvec4(round(pixel * 255.0));
	return int(bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u));
}

ivec4 trochoid_texel(int index) {
	int first = 4 * index;
	return ivec4(trochoid_word(first), trochoid_word(first + 1), trochoid_word(first + 2), trochoid_word(first + 3));
}
