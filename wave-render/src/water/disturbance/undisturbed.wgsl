// A vertex of a surface that has no disturbances. `disturbed.wgsl` has the same function.

#import water/basin/types.wgsl
#import kernel

fn disturb(sea: Displaced, point: vec2i, rest: vec2f, cutoff: i32) -> Moved {
    return Moved(trochoid_vector(sea.offset), trochoid_normal(sea.normal), trochoid_vector(sea.velocity), f32(sea.crest) / 65536.0, vec2f(0.0), vec3f(0.0));
}
