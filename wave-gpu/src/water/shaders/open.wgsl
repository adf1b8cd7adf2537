// Open water's side of what `site.wgsl` does on a site.

fn move_water(place: vec2i, rest: vec2f, cutoff: i32) -> Moved {
    let moved = trochoid_sample_rest_filtered(water.anchor + place, cutoff);
    let offset = trochoid_vector(moved.offset);
    return Moved(offset, moved.normal, moved.velocity, moved.crest, vec2f(0.0), vec3f(0.0, 0.0, offset.y));
}

fn read_shore(vertex: Vertex) -> Shore {
    var shore: Shore;
    shore.calm = 1.0;
    return shore;
}

fn is_elsewhere(vertex: Vertex) -> bool {
    return false;
}
