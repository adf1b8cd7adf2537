// From radiance to sRGB codes: bloom and tone mapping.

#import gpu/math.wgsl
#import gpu/texel.wgsl
#import common.wgsl
#import post/common.wgsl
#binding bloom, clamped

// Exposed radiance past this adds no more bloom, so one glint cannot flash across the picture.
const BLOOM_CAP = 14.0;
// The share of light that the lens scatters, over the sum of the five levels.
const BLOOM_SHARE = 0.045;
const BLOOM_LEVELS = 5.0;

// Exposed radiance, without NaN, which would spread through bloom.
fn exposed(uv: vec2f) -> vec3f {
    return clamp_radiance(tap(uv).rgb, MAX_RADIANCE) * globals.sky.exposure;
}

fn peak(colour: vec3f) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}

// Four bilinear taps cover the 4 by 4 pixels under one texel of the first level.
fn gather_bloom(texel: Texel) -> vec4f {
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let colour = exposed(texel.uv + diagonal(corner) * source_texel());
        sum += colour / (1.0 + peak(colour) / BLOOM_CAP);
    }
    return vec4f(sum / 4.0, 1.0);
}

fn blur(texel: Texel) -> vec4f {
    var sum = vec4f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        sum += tap(texel.uv + 0.85 * diagonal(corner) * source_texel());
    }
    return sum / 4.0;
}

// On the way back up the levels, adds the coarser ones in `source` to this one in `bloom`.
fn spread(texel: Texel) -> vec4f {
    return blur(texel) + textureLoad(bloom, vec2i(texel.centre), 0);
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

// Gives sRGB codes, with their luma in alpha for FXAA.
fn tone(texel: Texel) -> vec4f {
    let scattered = textureSampleLevel(bloom, clamped, texel.uv, 0.0).rgb / BLOOM_LEVELS;
    let direct = exposed(texel.uv);
    var shown: vec3f;
    if globals.filmic != 0u {
        shown = filmic(mix(direct, scattered, BLOOM_SHARE) + 1e-7);
    } else {
        // Only what is brighter than white may bleed into a chosen palette.
        shown = palette(direct + BLOOM_SHARE * max(scattered - 1.0, vec3f(0.0)));
    }
    let code = to_srgb(shown);
    return vec4f(code + (dither(texel.centre) - 0.5) / 255.0, dot(code, LUMA));
}
