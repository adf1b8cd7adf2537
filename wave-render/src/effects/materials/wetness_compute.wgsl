// A step of the wetness map as a compute shader.

#import effects/materials/wetness.wgsl
#binding next_wetness
#const WORKGROUP

@compute @workgroup_size(WORKGROUP, WORKGROUP)
fn fill(@builtin(global_invocation_id) id: vec3u) {
    let wetness = step_wetness(vec2f(id.xy) + 0.5);
    if wetness.a > 0.0 {
        textureStore(next_wetness, id.xy, wetness);
    }
}
