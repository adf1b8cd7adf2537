// Group 0 while caustics are drawn.

// For each ripple: whole cycles across the tile, its phase, and how strongly it bends light.
@group(0) @binding(0) var<uniform> ripples: array<vec4f, RIPPLES>;
@group(0) @binding(1) var tiled: sampler;
