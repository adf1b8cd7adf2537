// Draws the water's pixels again, and tells Godot where each is, for its shadows and its fog.
shader_type spatial;
render_mode cull_disabled, depth_test_disabled, depth_draw_never, ambient_light_disabled, specular_disabled;

#define CHANNEL 0

// The scene, with the water in full sun and no fog.
uniform highp sampler2D sunlit : filter_nearest;
// The light that the sun's shadow takes away, and the distance along the view.
uniform highp sampler2D deferred : filter_nearest;
uniform vec3 sun_direction;

varying vec3 lost;

void fragment() {
	vec4 water = texelFetch(deferred, ivec2(FRAGCOORD.xy), 0);
	if (water.a == 0.0) {
		discard;
	}
	vec4 near = INV_PROJECTION_MATRIX * vec4(2.0 * SCREEN_UV - 1.0, 1.0, 1.0);
	vec3 start = near.xyz / near.w;
	bool is_orthographic = PROJECTION_MATRIX[2][3] == 0.0;
	LIGHT_VERTEX = is_orthographic ? vec3(start.xy, -water.a) : start * (water.a / -start.z);
	NORMAL = VIEW_MATRIX[1].xyz;
	ALBEDO = vec3(1.0);
	ALPHA = 1.0;
	EMISSION = texelFetch(sunlit, ivec2(FRAGCOORD.xy), 0).rgb;
	lost = min(water.rgb, EMISSION);
}

void light() {
	if (LIGHT_IS_DIRECTIONAL && dot(LIGHT, mat3(VIEW_MATRIX) * sun_direction) > 0.999) {
		DIFFUSE_LIGHT -= lost * (1.0 - ATTENUATION);
	}
}
