// Writes the terrain, and models that are shaded as terrain, to the G-buffer.

#import common.wgsl
#import instance.wgsl
#import surface.wgsl
#import terrain/material.wgsl
#import terrain/mesh.wgsl
#import terrain/relief.wgsl
#import materials

fn facet_normal(position: vec3f) -> vec3f {
    return cross(dpdy(position), dpdx(position));
}

fn clip_to_mirror(position: vec3f) {
    if position.y < globals.lowest {
        discard;
    }
}

@fragment
fn write_terrain(varyings: TerrainVaryings) -> @location(0) vec4u {
    let normal = facet_normal(varyings.position);
    clip_to_mirror(varyings.position);
    return pack_normal(TERRAIN, normal);
}

@fragment
fn write_landscape(point: Point) -> @location(0) vec4u {
    clip_to_mirror(point.position);
    return pack_normal(LANDSCAPE, point.normal);
}

// The cartoon's hard edges need derivatives, so its material cannot wait for the shading pass.
fn pack_cartoon(kind: u32, position: vec3f, normal: vec3f) -> vec4u {
    let bare = matt(position, normalize(normal + 1e-20), vec3f(0.0));
    let surface = terrain_material(kind, bare, trochoid_soak(position, false));
    clip_to_mirror(position);
    return pack_surface(MATERIAL, surface);
}

@fragment
fn write_cartoon_terrain(varyings: TerrainVaryings) -> @location(0) vec4u {
    return pack_cartoon(TERRAIN, varyings.position, facet_normal(varyings.position));
}

@fragment
fn write_cartoon_landscape(point: Point) -> @location(0) vec4u {
    return pack_cartoon(LANDSCAPE, point.position, point.normal);
}
