// Packs the host's colour and depth into one texel. `scene.wgsl` unpacks them.

#import gpu/math.wgsl
#import gpu/texel.wgsl
#import water/common.wgsl
#import host_depth
#binding host_colour
#const DIVISOR

// Nine bits a channel under a shared exponent, as in RGB9E5.
fn pack_colour(colour: vec3f) -> u32 {
    let usable = clamp_radiance(colour, MAX_RADIANCE);
    let exponent = ceil(log2(max(max(usable.r, usable.g), max(usable.b, 1e-4))));
    let digits = vec3u(min(usable * exp2(-exponent), vec3f(1.0)) * 511.0 + 0.5);
    return digits.r | (digits.g << 9u) | (digits.b << 18u) | (u32(exponent + 15.0) << 27u);
}

fn copy_scene(at: Texel) -> vec4u {
    // Each texel takes the top row of its pixels. Ground in a lower one would seem to be in front of the water.
    let top_row = select(0, DIVISOR - 1, row_direction() < 0.0);
    let last = vec2i(round(1.0 / water.pixel_size)) - 1;
    let texel = min(vec2i(at.centre) * DIVISOR + vec2(0, top_row), last) + vec2i(water.viewport_origin);
    let depth = depth_at(texel);
    if depth == water.far_depth {
        return vec4(0u, bitcast<u32>(depth), 0u, 0u);
    }
    return vec4(pack_colour(textureLoad(host_colour, texel, 0).rgb * water.light_scale), bitcast<u32>(depth), 0u, 0u);
}
