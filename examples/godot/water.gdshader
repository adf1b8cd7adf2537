shader_type spatial;

// Godot lets no local variable share a uniform's name, so declare your own after these.
#include "host.gdshaderinc"
#include "trochoid.gdshaderinc"

// Where this node is on the sea, in grid units.
uniform ivec2 anchor;

varying vec2 from_anchor;

void vertex() {
	// The plane runs from -1 to 1. Stretch it to 4 km, with the finest cells in the middle.
	from_anchor = 8.0 * sinh(7.0 * VERTEX.xz);
	float cell = 7.0 / 128.0 * length(vec3(from_anchor, 8.0));
	TrochoidVertex water = trochoid_vertex(anchor, from_anchor, trochoid_cutoff(cell, 2.0));
	VERTEX = vec3(from_anchor.x, 0.0, from_anchor.y) + water.offset;
}

void fragment() {
	// A pixel can show shorter waves than a cell can.
	int cutoff = trochoid_cutoff(length(fwidth(from_anchor)), 1.0);
	TrochoidVertex water = trochoid_vertex(anchor, from_anchor, cutoff);
	float foam = smoothstep(0.55, 0.9, water.crest);
	NORMAL = (VIEW_MATRIX * vec4(water.normal, 0.0)).xyz;
	ALBEDO = mix(vec3(0.004, 0.04, 0.075), vec3(0.8), foam);
	ROUGHNESS = mix(0.12, 0.6, foam);
	SPECULAR = 0.25;
}
