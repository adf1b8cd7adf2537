// The exact surface, with a simple look. Trochoid's library comes before this text.

// One basin's water. The origin is the world's, in the library's units.
uniform ivec2 water_origin;
uniform ivec2 water_origin_place;
uniform int water_basin;
uniform float water_level;
// Its least x and z, and its greatest.
uniform vec4 water_bounds;
// The ripples' offset in their two layers.
uniform vec4 water_drift;

uniform bool look_is_cartoon;
uniform vec3 look_deep : source_color;
uniform vec3 look_crest : source_color;
uniform vec3 look_tint : source_color;
uniform vec3 look_foam : source_color;
// The path over which white takes on the tint, and the height of a high crest, in metres.
uniform float look_clarity;
uniform float look_rise;
uniform float look_ripples;

uniform sampler2D noise_slopes : hint_normal, filter_linear_mipmap, repeat_enable;
uniform sampler2D scene_colour : hint_screen_texture, filter_linear;
uniform highp sampler2D scene_depth : hint_depth_texture, filter_nearest;

varying vec2 vertex_rest;
varying vec3 vertex_normal;
// The crest factor, and the height from -1 in a trough to 1 on a crest.
varying vec2 vertex_shape;

// The mesh is for an eye this high, and grows with a higher one.
const float MESH_HEIGHT = 7.0;
// A wave is gone from the mesh at this many cells long.
const float CELLS_PER_WAVE = 2.2;

// The mesh has offsets from the eye in X and Z, and in Y the width of its cells.
void vertex() {
	vec3 eye = INV_VIEW_MATRIX[3].xyz;
	vec3 grown = VERTEX * max(1.0, abs(eye.y - water_level) / MESH_HEIGHT);
	vertex_rest = clamp(eye.xz + grown.xz, water_bounds.xy, water_bounds.zw);
	int shortest = trochoid_cutoff(grown.y, CELLS_PER_WAVE);
#ifdef ON_SITE
	TrochoidSiteVertex moved = trochoid_site_disturbed_vertex(water_origin, water_origin_place, vertex_rest, shortest);
#else
	TrochoidVertex moved = trochoid_disturbed_vertex(water_origin, vertex_rest, shortest);
#endif
	vertex_normal = moved.normal;
	vertex_shape = vec2(moved.crest, water_basin == 0 ? moved.offset.y / look_rise : 0.0);
	VERTEX = (VIEW_MATRIX * vec4(vec3(vertex_rest.x, water_level, vertex_rest.y) + moved.offset, 1.0)).xyz;
	NORMAL = VIEW_MATRIX[1].xyz;
}

void fragment() {
	vec2 broad = 2.0 * texture(noise_slopes, vertex_rest / 23.0 + water_drift.xy).xy - 1.0;
	vec2 fine = 2.0 * texture(noise_slopes, vertex_rest / 5.0 + water_drift.zw).xy - 1.0;
	vec2 ripple = look_ripples * (broad + 0.7 * fine);
	NORMAL = normalize(mat3(VIEW_MATRIX) * (vertex_normal + vec3(ripple.x, 0.0, ripple.y)));

	// The path through the water to whatever is behind it.
	vec4 behind = INV_PROJECTION_MATRIX * vec4(2.0 * vec3(SCREEN_UV, texture(scene_depth, SCREEN_UV).r) - 1.0, 1.0);
	float through = distance(behind.xyz / behind.w, VERTEX);
	vec3 transmitted = pow(look_tint, vec3(through / look_clarity)) * exp(-0.5 * through / look_clarity);

	float whiteness = max(1.6 * vertex_shape.x - 0.55, 0.8 - 1.2 * through) + 0.5 * (fine.x + broad.y) * min(4.0 * vertex_shape.x + 0.5, 1.0);
	float froth = look_is_cartoon ? step(0.5, whiteness) : smoothstep(0.35, 0.9, whiteness);
	float height = vertex_shape.y + 0.3 * broad.x;
	float pale = look_is_cartoon ? 0.4 * (step(0.1, height) + step(0.7, height)) : 0.12 * smoothstep(-0.2, 1.5, height);
	// A cartoon's colours are meant as they are shown, and sun and sky together would overexpose them.
	vec3 body = mix(look_deep, look_crest, pale) * (look_is_cartoon ? 0.7 : 1.0);
	ALBEDO = mix(body * (1.0 - transmitted), look_foam, froth);
	EMISSION = texture(scene_colour, SCREEN_UV).rgb * transmitted * (1.0 - froth);
	ROUGHNESS = mix(look_is_cartoon ? 0.8 : 0.1 + 0.25 * min(length(VERTEX) / 400.0, 1.0), 0.8, froth);
	SPECULAR = look_is_cartoon ? 0.0 : 0.35;
#ifdef ON_SITE
	if (trochoid_site_basin(trochoid_place_from(water_origin_place, vertex_rest)) != water_basin) {
		discard;
	}
#endif
}
