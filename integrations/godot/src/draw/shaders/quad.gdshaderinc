
// One texel, with a channel for each quad. A quad whose channel is 0 shrinks to a point.
uniform sampler2D shown : hint_default_black, filter_nearest;

void vertex() {
	POSITION = vec4(2.0 * VERTEX.xy * texelFetch(shown, ivec2(0), 0)[CHANNEL], 0.5, 1.0);
}
