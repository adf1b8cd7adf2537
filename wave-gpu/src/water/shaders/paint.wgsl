// The entry points of the surface's pixels. The style supplies `shade`.

@group(2) @binding(12) var hulls: texture_3d<f32>;

// `near` has a bit for each hull that the tile may touch.
fn is_in_hull(position: vec3f, near: u32) -> bool {
    let size = vec3f(textureDimensions(hulls));
    for (var hull = 0u; (near >> hull) != 0u; hull++) {
        if ((near >> hull) & 1u) != 0u {
            let voxel = vec4f(position, 1.0) * mat3x4f(water.hulls[4u * hull], water.hulls[4u * hull + 1u], water.hulls[4u * hull + 2u]);
            let place = (voxel + vec3f(0.5, 0.5, 0.5 + water.hulls[4u * hull + 3u].x)) / size;
            if all(voxel > vec3f(0.0)) && all(voxel < size.xxx - 1.0) && textureSampleLevel(hulls, clamped, place, 0.0).r < HULL_SKIN {
                return true;
            }
        }
    }
    return false;
}

fn finish(vertex: Vertex, is_front: bool) -> vec4f {
    let colour = shade(describe_pixel(vertex, is_front), vertex);
    // Last, because some back ends lose the neighbours' derivatives with a discarded pixel.
    if BUSY && (is_in_hull(vertex.position, vertex.neighbours & (BORDER - 1u)) || is_elsewhere(vertex)) {
        discard;
    }
    return vec4f(colour, 1.0);
}

@fragment
fn paint(vertex: Vertex, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return finish(vertex, is_front);
}

struct WithMotion {
    @location(0) colour: vec4f,
    @location(1) motion: vec2f,
}

@fragment
fn paint_with_motion(vertex: Vertex, @builtin(front_facing) is_front: bool) -> WithMotion {
    let last = water.to_last_clip * vec4f(vertex.position - vertex.velocity * water.frame_time, 1.0);
    let motion = project(vertex.position).xy - clip_to_uv(last);
    return WithMotion(finish(vertex, is_front), clamp(motion, vec2f(-2.0), vec2f(2.0)));
}
