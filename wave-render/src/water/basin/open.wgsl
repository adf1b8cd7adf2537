// A basin in open water. It has the same functions as `site.wgsl`.

#import water/basin/types.wgsl
#import water/common.wgsl
#import water/mesh/vertex.wgsl
#import kernel

fn displace_water(point: vec2i, rest: vec2f, cutoff: i32) -> Displaced {
    let displaced = trochoid_sample_rest_filtered(water.anchor + point, cutoff);
    return Displaced(displaced.offset, displaced.normal, displaced.velocity, displaced.crest, trochoid_tide(), vec2f(0.0), vec2f(0.0), 0.0);
}

fn read_shore(vertex: Vertex) -> Shore {
    var shore: Shore;
    shore.wave_share = 1.0;
    return shore;
}

fn is_in_other_basin(vertex: Vertex) -> bool {
    return false;
}
