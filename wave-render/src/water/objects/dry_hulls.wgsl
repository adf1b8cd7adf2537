// Tests a point against the signed distance fields of the dry hulls.

#import water/common.wgsl
#binding clamped, hull_volumes
#const HULL_THRESHOLD

// `near` has a bit for each hull that the tile may touch.
fn is_in_hull(position: vec3f, near: u32) -> bool {
    let size = vec3f(textureDimensions(hull_volumes));
    for (var hull = 0u; (near >> hull) != 0u; hull++) {
        if ((near >> hull) & 1u) != 0u {
            let voxel = vec4f(position, 1.0) * mat3x4f(water.hulls[4u * hull], water.hulls[4u * hull + 1u], water.hulls[4u * hull + 2u]);
            let uvw = (voxel + vec3f(0.5, 0.5, 0.5 + water.hulls[4u * hull + 3u].x)) / size;
            if all(voxel > vec3f(0.0)) && all(voxel < size.xxx - 1.0) && textureSampleLevel(hull_volumes, clamped, uvw, 0.0).r < HULL_THRESHOLD {
                return true;
            }
        }
    }
    return false;
}
