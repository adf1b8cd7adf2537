// Packs the host's colour and depth into one texel. `scene.wgsl` unpacks them.

@group(2) @binding(0) var host_colour: Colour;
@group(2) @binding(1) var host_depth: Depth;
@group(2) @binding(2) var depth_sampler: sampler;

// Nine bits a channel under a shared exponent. The comparison is false for NaN.
fn pack_colour(colour: vec3f) -> u32 {
    let usable = select(vec3f(0.0), min(colour, vec3f(6e4)), colour > vec3f(0.0));
    let exponent = ceil(log2(max(max(usable.r, usable.g), max(usable.b, 1e-4))));
    let digits = vec3u(min(usable * exp2(-exponent), vec3f(1.0)) * 511.0 + 0.5);
    return digits.r | (digits.g << 9u) | (digits.b << 18u) | (u32(exponent + 15.0) << 27u);
}

fn copy_scene(at: Texel) -> vec4u {
    let texel = vec2i(at.place) * DIVISOR;
    let depth = depth_at(texel);
    if depth == water.far_depth {
        return vec4(0u, bitcast<u32>(depth), 0u, 0u);
    }
    return vec4(pack_colour(textureLoad(host_colour, texel, 0).rgb), bitcast<u32>(depth), 0u, 0u);
}
