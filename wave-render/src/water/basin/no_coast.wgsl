// A site with no coast. It has the same functions as `coast.wgsl`.

#import water/basin/types.wgsl
#import water/mesh/vertex.wgsl
#import kernel

fn sample_site(point: vec2i, on_site: vec2i, ground: vec2f, cutoff: i32) -> Displaced {
    let found = trochoid_site_sample_rest(point, on_site, cutoff);
    return Displaced(found.offset, found.normal, found.velocity, found.crest, found.level, vec2f(0.0), vec2f(0.0), 0.0);
}

fn set_surf(shore: ptr<function, Shore>, vertex: Vertex, ground: vec2f, noise: vec2f) {}
