// The functions that Trochoid's library asks of its host.

uniform ivec4 trochoid_table[2048];
uniform highp sampler2D trochoid_maps : filter_nearest;
uniform highp sampler2D trochoid_disturbances : filter_nearest;

ivec4 trochoid_row(int block, int row) {
	return trochoid_table[1024 * block + row];
}

// Godot's images hold no 32-bit integers, and floats might not keep every pattern of bits. So each
// integer is the four bytes of one pixel, in an RGBA8 image that is 8,192 wide.
int trochoid_word(vec4 pixel) {
	uvec4 bytes = uvec4(round(pixel * 255.0));
	return int(bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u));
}

#define TROCHOID_WORD(image, word) trochoid_word(texelFetch(image, ivec2(((index & 2047) << 2) + word, index >> 11), 0))
#define TROCHOID_TEXEL(image) ivec4(TROCHOID_WORD(image, 0), TROCHOID_WORD(image, 1), TROCHOID_WORD(image, 2), TROCHOID_WORD(image, 3))

ivec4 trochoid_texel(int index) {
	return TROCHOID_TEXEL(trochoid_maps);
}

ivec4 trochoid_disturbance_texel(int index) {
	return TROCHOID_TEXEL(trochoid_disturbances);
}
