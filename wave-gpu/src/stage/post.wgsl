// From radiance to the target: bloom, tone mapping and FXAA.

#import gpu/math.wgsl
#import gpu/screen.wgsl
#import common.wgsl
#binding bloom, clamped, source

// Exposed radiance past this adds no more bloom, so one glint cannot flash across the picture.
const BLOOM_CAP = 14.0;
// The share of light that the lens scatters, over the sum of the five levels.
const BLOOM_SHARE = 0.045;
const BLOOM_LEVELS = 5.0;
// FXAA leaves alone any contrast under the larger of these: absolute, and relative.
const FAINTEST_EDGE = vec2f(0.04, 0.14);
// How far FXAA blurs along an edge, in pixels.
const LONGEST_BLUR = 4.0;

fn tap(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, clamped, uv, 0.0);
}

fn source_texel() -> vec2f {
    return 1.0 / vec2f(textureDimensions(source));
}

fn diagonal(corner: u32) -> vec2f {
    return vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
}

// Exposed radiance, without NaN, which would spread through bloom.
fn exposed(uv: vec2f) -> vec3f {
    return clamp_radiance(tap(uv).rgb, MAX_RADIANCE) * globals.sky.exposure;
}

fn peak(colour: vec3f) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}

// Four bilinear taps cover the 4 by 4 pixels under one texel of the first level.
@fragment
fn gather_bloom(screen: Screen) -> @location(0) vec4f {
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let colour = exposed(screen.uv + diagonal(corner) * source_texel());
        sum += colour / (1.0 + peak(colour) / BLOOM_CAP);
    }
    return vec4f(sum / 4.0, 1.0);
}

// Serves on the way down the levels and on the way back up.
@fragment
fn blur(screen: Screen) -> @location(0) vec4f {
    var sum = vec4f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        sum += tap(screen.uv + 0.85 * diagonal(corner) * source_texel());
    }
    return sum / 4.0;
}

fn film_response(light: vec3f) -> vec3f {
    return 1.0 - exp(-1.4 * pow(light, vec3f(1.16)));
}

// A curve on each channel bleaches highlights as film does, but greys the sky and the sea. One on
// the peak keeps hue and saturation, but never reaches white. This passes from that to the first.
fn filmic(light: vec3f) -> vec3f {
    let brightest = max(peak(light), 1e-6);
    let saturated = pow(light / brightest, vec3f(1.16)) * film_response(vec3f(brightest));
    // Bright light spills into the other channels, so that orange passes to cream and not to lemon.
    let bleached = film_response(light + 0.06 * max(brightest - 1.0, 0.0));
    return mix(saturated, bleached, brightest / (brightest + 1.6));
}

fn palette(light: vec3f) -> vec3f {
    let knee = 0.8;
    let over = max(light - knee, vec3f(0.0)) / (1.0 - knee);
    return min(light, vec3f(knee)) + (1.0 - knee) * (1.0 - exp(-over));
}

fn to_srgb(light: vec3f) -> vec3f {
    let curve = 1.055 * pow(max(light, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, 12.92 * light, light < vec3f(0.0031308));
}

fn from_srgb(code: vec3f) -> vec3f {
    return select(pow((code + 0.055) / 1.055, vec3f(2.4)), code / 12.92, code < vec3f(0.04045));
}

// Gives sRGB codes, with their luma in alpha for FXAA.
@fragment
fn tone(screen: Screen) -> @location(0) vec4f {
    let scattered = textureSampleLevel(bloom, clamped, screen.uv, 0.0).rgb / BLOOM_LEVELS;
    let direct = exposed(screen.uv);
    var shown: vec3f;
    if globals.filmic != 0u {
        shown = filmic(mix(direct, scattered, BLOOM_SHARE) + 1e-7);
    } else {
        // Only what is brighter than white may bleed into a chosen palette.
        shown = palette(direct + BLOOM_SHARE * max(scattered - 1.0, vec3f(0.0)));
    }
    let code = to_srgb(shown);
    return vec4f(code + (dither(screen.pixel.xy) - 0.5) / 255.0, dot(code, LUMA));
}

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
