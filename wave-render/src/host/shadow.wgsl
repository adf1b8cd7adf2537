// The host's shadow map.

#import shadow_sample
#binding shadow_cascades

struct ShadowCascade {
    to_clip: mat4x4f,
    // From clip space to texture coordinates: a scale, then an offset.
    to_uv: vec4f,
    layer: i32,
}

struct ShadowCascades {
    count: i32,
    is_reversed: u32,
    all: array<ShadowCascade, 8>,
}

// While this is set, everything is in shadow.
var<private> is_shadow_forced = false;

// As `sun_visibility`, or -1 if the cascade does not hold the position.
fn cascade_visibility(cascade: ShadowCascade, position: vec3f) -> f32 {
    let clip = cascade.to_clip * vec4f(position, 1.0);
    if any(abs(clip.xyz) >= vec3f(clip.w)) {
        return -1.0;
    }
    let coord = clip.xyz / clip.w;
    let nearer = compare_shadow(coord.xy * cascade.to_uv.xy + cascade.to_uv.zw, cascade.layer, coord.z);
    return select(nearer, 1.0 - nearer, shadow_cascades.is_reversed != 0u);
}

// 1 in the sun and 0 in the host's shadow, by the first cascade that holds the position. The first is
// read outside the loop, which is quicker. With no shadow its matrix is 0, and holds nothing.
fn sun_visibility(position: vec3f) -> f32 {
    // The index is always 0. Mesa 22's software Vulkan crashes if a branch depends on a constant
    // offset, other than 0, in a stage's fourth uniform buffer.
    var lit = cascade_visibility(shadow_cascades.all[min(shadow_cascades.count, 0)], position);
    if shadow_cascades.count > 1 {
        for (var index = 1; index < shadow_cascades.count && lit < 0.0; index++) {
            lit = cascade_visibility(shadow_cascades.all[index], position);
        }
    }
    return select(abs(lit), 0.0, is_shadow_forced);
}
