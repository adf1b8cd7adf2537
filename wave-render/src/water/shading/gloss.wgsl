// The gloss ramp and the view-angle mask, which both styles have.

#import water/common.wgsl
#import water/shading/pixel.wgsl
#binding gloss_ramp
#const RAMP_WIDTH

// RGB tints the reflection, and alpha is its opacity. The ramp is indexed by a Fresnel-like term.
fn read_gloss(pixel: Pixel, normal: vec3f) -> vec4f {
    let glancing = 1.0 - clamp(dot(normal, pixel.to_viewer), 0.0, 0.999);
    let entry = glancing * glancing * glancing * f32(RAMP_WIDTH - 1);
    let below = clamp(i32(entry), 0, RAMP_WIDTH - 2);
    return mix(gloss_ramp[below], gloss_ramp[below + 1], entry - f32(below));
}

// Falls to 0 where the view is steep, as round the player. The water there neither mirrors nor
// distorts what is under it.
fn view_mask(pixel: Pixel) -> f32 {
    return 1.0 - smoothstep(water.mask - 0.15, water.mask, pixel.to_viewer.y);
}
