// Sums one mip level of one band of ripples. `ripples.rs` explains the trains.

#import gpu/math.wgsl
#import gpu/texel.wgsl
#binding destination_shape, envelope, tiled, trains
#const TRAINS

// XY: slope. Z: its square, plus the variance that this level is too coarse to hold. W: crest factor.
fn sum_trains(at: Texel) -> vec4f {
    let first = 2u * TRAINS * destination_shape.z;
    let texels = f32(destination_shape.x);
    var slope = vec2f(0.0);
    var crest = 0.0;
    var lost = 1.0;
    for (var index = first; index < first + 2u * TRAINS; index += 2u) {
        let carrier = trains[index];
        let group = trains[index + 1u];
        // Whole at four texels a wave, and gone before two.
        let size = carrier.w * saturate(2.5 - 6.0 * group.w / texels);
        if size > 0.0 {
            let both = textureSampleLevel(envelope, tiled, at.uv + group.xy, 0.0);
            let amplitude = size * select(both.xy, both.zw, group.z > 0.5);
            let phase = TAU * fract(dot(carrier.xy, at.uv) + carrier.z);
            let phasor = vec2f(cos(phase), sin(phase));
            slope -= carrier.xy * (dot(amplitude, phasor.yx) / group.w);
            crest += amplitude.x * phasor.x - amplitude.y * phasor.y;
            lost -= size * size;
        }
    }
    // Real ripples are sharp on top and flat between.
    slope *= 0.93 * clamp(1.0 + 0.4 * crest, 0.3, 2.0);
    return vec4f(slope, dot(slope, slope) + max(lost, 0.0), crest);
}
