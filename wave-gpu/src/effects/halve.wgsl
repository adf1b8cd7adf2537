// Makes a mip level.

@group(1) @binding(0) var finer: texture_2d<f32>;
@group(1) @binding(1) var edges: sampler;

// A tent four texels wide, which leaves less of the texel grid in small levels than a box does.
@fragment
fn halve(screen: Screen) -> @location(0) vec4f {
    let reach = 0.75 / vec2f(textureDimensions(finer));
    let across = vec2f(reach.x, -reach.y);
    return 0.25 * (textureSampleLevel(finer, edges, screen.uv + reach, 0.0)
        + textureSampleLevel(finer, edges, screen.uv - reach, 0.0)
        + textureSampleLevel(finer, edges, screen.uv + across, 0.0)
        + textureSampleLevel(finer, edges, screen.uv - across, 0.0));
}
