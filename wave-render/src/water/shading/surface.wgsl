// The fragment shaders of the surface. The style supplies `shade`.

#import water/common.wgsl
#import water/host/scene.wgsl
#import water/mesh/tile.wgsl
#import water/mesh/vertex.wgsl
#import water/objects/dry_hulls.wgsl
#import water/shading/pixel.wgsl
#import basin
#import style
#const BORDER, HAS_OBJECTS

// Call it last, because some back ends lose the neighbours' derivatives with a discarded pixel.
fn discard_if_hidden(vertex: Vertex) {
    if HAS_OBJECTS && (is_in_hull(vertex.position, vertex.neighbours & (BORDER - 1u)) || is_in_other_basin(vertex)) {
        discard;
    }
}

fn shade_or_discard(vertex: Vertex, is_front: bool) -> vec4f {
    let colour = shade(describe_pixel(vertex, is_front), vertex);
    discard_if_hidden(vertex);
    return to_target(colour);
}

fn motion_of(vertex: Vertex) -> vec2f {
    let last = water.to_last_clip * vec4f(vertex.position - vertex.velocity * water.frame_time, 1.0);
    return clamp(project(vertex.position).xy - clip_to_uv(last), vec2f(-2.0), vec2f(2.0));
}

@fragment
fn surface(vertex: Vertex, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return shade_or_discard(vertex, is_front);
}

struct WithMotion {
    @location(0) colour: vec4f,
    @location(1) motion: vec2f,
}

@fragment
fn surface_with_motion(vertex: Vertex, @builtin(front_facing) is_front: bool) -> WithMotion {
    return WithMotion(shade_or_discard(vertex, is_front), motion_of(vertex));
}
