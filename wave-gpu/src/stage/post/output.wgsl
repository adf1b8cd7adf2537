// Writes the caller's target: with FXAA, or as drawn.

#import gpu/screen.wgsl
#import common.wgsl
#import post/common.wgsl
#binding source

// FXAA leaves alone any contrast under the larger of these: absolute, and relative.
const FAINTEST_EDGE = vec2f(0.04, 0.14);
// How far FXAA blurs along an edge, in pixels.
const LONGEST_BLUR = 4.0;

// FXAA (Lottes, 2009) in its cheap form: five taps find an edge, and four blur along it.
fn smooth_edges(uv: vec2f) -> vec3f {
    let texel = source_texel();
    let centre = tap(uv);
    var darkest = centre.a;
    var lightest = centre.a;
    var gradient = vec2f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let luma = tap(uv + 0.5 * diagonal(corner) * texel).a;
        darkest = min(darkest, luma);
        lightest = max(lightest, luma);
        gradient += diagonal(corner) * luma;
    }
    let faint = lightest - darkest < max(FAINTEST_EDGE.x, FAINTEST_EDGE.y * lightest);
    if faint || length(gradient) < 1e-4 {
        return centre.rgb;
    }
    let along = normalize(vec2f(-gradient.y, gradient.x));
    let near = (tap(uv + 0.5 * along * texel) + tap(uv - 0.5 * along * texel)) / 2.0;
    // The nearer an edge lies to an axis, the longer its steps.
    let reach = along * texel / max(3.0 * min(abs(along.x), abs(along.y)), 1.0 / LONGEST_BLUR);
    let far = near / 2.0 + (tap(uv + reach) + tap(uv - reach)) / 4.0;
    return select(far.rgb, near.rgb, far.a < darkest || far.a > lightest);
}

@fragment
fn antialias(screen: Screen) -> @location(0) vec4f {
    let code = smooth_edges(screen.uv);
    return vec4f(select(from_srgb(code), code, globals.encode_srgb != 0u), 1.0);
}

@fragment
fn pass_through(screen: Screen) -> @location(0) vec4f {
    let texel = textureLoad(source, vec2i(screen.uv * vec2f(textureDimensions(source))), 0);
    return vec4f(select(texel.rgb, to_srgb(texel.rgb), globals.encode_srgb != 0u), texel.a);
}
