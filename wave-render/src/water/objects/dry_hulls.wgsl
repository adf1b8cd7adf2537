// Tests a point against the signed distance fields of the dry hulls.

#import water/common.wgsl
#binding clamped, hull_volumes
#const HULL_THRESHOLD

fn to_voxels(hull: u32, position: vec3f) -> vec3f {
    return vec4f(position, 1.0) * mat3x4f(water.hulls[4u * hull], water.hulls[4u * hull + 1u], water.hulls[4u * hull + 2u]);
}

// Negative in the hull.
fn hull_distance(hull: u32, voxel: vec3f) -> f32 {
    let uvw = (voxel + vec3f(0.5, 0.5, 0.5 + water.hulls[4u * hull + 3u].x)) / vec3f(textureDimensions(hull_volumes));
    return textureSampleLevel(hull_volumes, clamped, uvw, 0.0).r - HULL_THRESHOLD;
}

fn last_voxel() -> f32 {
    return f32(textureDimensions(hull_volumes).x) - 1.0;
}

// `near` has a bit for each hull that the tile may touch.
fn is_in_hull(position: vec3f, near: u32) -> bool {
    for (var hull = 0u; (near >> hull) != 0u; hull++) {
        if ((near >> hull) & 1u) != 0u {
            let voxel = to_voxels(hull, position);
            if all(voxel > vec3f(0.0)) && all(voxel < vec3f(last_voxel())) && hull_distance(hull, voxel) < 0.0 {
                return true;
            }
        }
    }
    return false;
}

// How far a ray from inside a hull goes before it leaves, by bisection.
fn hull_exit(hull: u32, start: vec3f, ray: vec3f) -> f32 {
    let origin = to_voxels(hull, start);
    let direction = to_voxels(hull, start + ray) - origin;
    let to_sides = select(origin, last_voxel() - origin, direction > vec3f(0.0)) / max(abs(direction), vec3f(1e-9));
    // A range, and the distance field there.
    var inside = vec2f(0.0, -0.5);
    var outside = vec2f(max(min(to_sides.x, min(to_sides.y, to_sides.z)), 0.0), 0.5);
    for (var halving = 0; halving < 7; halving++) {
        let range = 0.5 * (inside.x + outside.x);
        let middle = vec2f(range, hull_distance(hull, origin + direction * range));
        inside = select(inside, middle, middle.y < 0.0);
        outside = select(middle, outside, middle.y < 0.0);
    }
    return mix(inside.x, outside.x, inside.y / (inside.y - outside.y));
}
