// Sand by the water, grass above it, and rock where it is steep.
shader_type spatial;

uniform vec3 sand : source_color = vec3(0.84, 0.78, 0.58);
uniform vec3 grass : source_color = vec3(0.27, 0.38, 0.16);
uniform vec3 rock : source_color = vec3(0.4, 0.37, 0.33);

varying float height;
varying float flatness;

void vertex() {
	height = VERTEX.y;
	flatness = NORMAL.y;
}

void fragment() {
	vec3 level = mix(sand * mix(0.7, 1.0, smoothstep(0.1, 0.5, abs(height))), grass, smoothstep(1.3, 2.2, height));
	ALBEDO = mix(rock, level, smoothstep(0.68, 0.82, flatness));
	ROUGHNESS = 1.0;
	SPECULAR = 0.1;
}
