// Lays spray, breakers and waterfalls over the scene. They have faded with its fog already.
shader_type spatial;
render_mode unshaded, fog_disabled, blend_premul_alpha, cull_disabled, depth_test_disabled, depth_draw_never;

#define CHANNEL 1

uniform highp sampler2D spray : filter_nearest;

void fragment() {
	vec4 texel = texelFetch(spray, ivec2(FRAGCOORD.xy), 0);
	ALBEDO = texel.rgb;
	ALPHA = texel.a;
}
