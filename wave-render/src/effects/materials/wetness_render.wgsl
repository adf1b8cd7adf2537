// A step of the wetness map as a fragment shader.

#import effects/materials/wetness.wgsl
#import gpu/screen.wgsl

@fragment
fn fill(screen: Screen) -> @location(0) vec4f {
    let wetness = step_wetness(screen.pixel.xy);
    if wetness.a == 0.0 {
        discard;
    }
    return wetness;
}
