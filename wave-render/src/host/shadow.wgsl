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

fn is_in_map(clip: vec4f) -> bool {
    return all(abs(clip.xyz) < vec3f(clip.w));
}

// As `sun_visibility`, at a point of a cascade's clip space, or -1 if the cascade does not hold it.
fn clip_visibility(cascade: ShadowCascade, clip: vec4f) -> f32 {
    if !is_in_map(clip) {
        return -1.0;
    }
    let coord = clip.xyz / clip.w;
    let nearer = compare_shadow(coord.xy * cascade.to_uv.xy + cascade.to_uv.zw, cascade.layer, coord.z);
    return select(nearer, 1.0 - nearer, shadow_cascades.is_reversed != 0u);
}

fn cascade_visibility(cascade: ShadowCascade, position: vec3f) -> f32 {
    return clip_visibility(cascade, cascade.to_clip * vec4f(position, 1.0));
}

// The first cascade that holds both ends of a line, or else the last.
fn cascade_over(start: vec3f, end: vec3f) -> ShadowCascade {
    var index = 0;
    for (; index < shadow_cascades.count - 1; index++) {
        let to_clip = shadow_cascades.all[index].to_clip;
        if is_in_map(to_clip * vec4f(start, 1.0)) && is_in_map(to_clip * vec4f(end, 1.0)) {
            break;
        }
    }
    return shadow_cascades.all[index];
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
