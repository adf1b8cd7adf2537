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

// 1 in the sun and 0 in the host's shadow, by the first cascade that holds the position.
fn sun_visibility(position: vec3f) -> f32 {
    for (var index = 0; index < shadow_cascades.count; index++) {
        let clip = shadow_cascades.all[index].to_clip * vec4f(position, 1.0);
        if all(abs(clip.xyz) < vec3f(clip.w)) {
            let coord = clip.xyz / clip.w;
            let to_uv = shadow_cascades.all[index].to_uv;
            let nearer = compare_shadow(coord.xy * to_uv.xy + to_uv.zw, shadow_cascades.all[index].layer, coord.z);
            return select(nearer, 1.0 - nearer, shadow_cascades.is_reversed != 0u);
        }
    }
    return 1.0;
}
