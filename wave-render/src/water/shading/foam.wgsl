// Foam that has soft edges: how dense it is, and the lace that it leaves as it thins.

#import water/common.wgsl
#import water/shading/pixel.wgsl
#import water/shading/whitecaps.wgsl
#const FULL_SHADING, HAS_SITE, IS_DISTURBED

// Foam that is less dense than this is not drawn, which saves its taps on most pixels.
const MIN_FOAM = 0.02;

struct Foam {
    // How much of the pixel it covers, how much has bubbles under it, and how deep in a hollow of the
    // foam the pixel lies.
    cover: f32,
    bubbles: f32,
    hollow: f32,
}

fn foam_cover(pixel: Pixel, contact: f32) -> Foam {
    var accumulated = read_foam(pixel);
    let far = scattered_share(pixel);
    var scattered = 0.0;
    if far > 0.0 {
        scattered = far * scattered_whitecaps(pixel, accumulated);
        accumulated *= 1.0 - far * vec2f(0.3, 0.9);
    }
    // Whitecaps too small for the foam maps. Unresolved waves make some of them.
    let breaking = saturate(2.0 * ((pixel.crest + 0.75 * pixel.peaks + 2.5 * pixel.variance) / water.breaking - 1.0)) * (1.0 - far);
    let on_peak = peak_foam(pixel);
    if !HAS_SITE && accumulated.x + accumulated.y + breaking + on_peak + pixel.whitewater + water.streaks <= MIN_FOAM && contact >= water.contact {
        return Foam(scattered, 0.0, 0.0);
    }
    let touching = saturate(1.0 - contact / max(water.contact, 1e-4));
    // A river draws its foam out in lines, and carries a few even where it is smooth.
    let lines = (2.2 - 1.3 * pixel.whitewater) * (pixel.streaks.x - 0.5);
    let whitewater = pixel.whitewater * (1.0 + lines * (1.3 - pixel.whitewater)) + max(lines - 0.15, 0.0) * 0.6 * min(pixel.shore.turbulence * 2.0, 1.0) * water.shore.z;
    let fresh = max(max(accumulated.y, 0.8 * breaking * pixel.shore.wave_share), max(max(touching, whitewater), max(pixel.shore.swash, on_peak)));
    let streaks = water.streaks * saturate(2.5 * pixel.shore.wave_share - 1.5);
    if accumulated.x + fresh + streaks <= MIN_FOAM {
        return Foam(scattered, 0.0, 0.0);
    }

    // Old foam is drawn out along the wind, and a gale lays it in long lines.
    var stretched = vec4f(0.5);
    if FULL_SHADING {
        stretched = read_patterns(pixel, vec2f(3.0, 18.0) / 64.0, vec2f(0.0));
    }
    var density = 0.45 * sqrt(accumulated.x) * saturate(2.6 * stretched.g - 0.4 + accumulated.y);
    if streaks > 0.0 {
        density = max(density, streaks * (0.4 - 0.17 * far + 0.3 * far * accumulated.x) * wind_streaks(pixel));
    }
    density = max(density + 0.36 * fresh, 0.8 * fresh) * (1.0 + 0.9 * pixel.peaks);
    // What a hull or a wave has just broken is solid.
    let spilling = accumulated.y * (0.25 + 0.75 * accumulated.y);
    let churned = max(max(f32(IS_DISTURBED) * pixel.churned, pixel.shore.roller), spilling);
    density += 0.3 * smoothstep(0.7, 1.0, churned);

    // The lace at two scales, neither a multiple of the other, so that their tiles do not line up.
    let distortion = 0.1 * (stretched.gb - 0.5);
    var lace = read_patterns(pixel, vec2f(0.75, 1.0), distortion).r;
    var grain = 0.5;
    if FULL_SHADING && lace + density > 0.62 {
        grain = read_patterns(pixel, vec2f(4.25, 4.75), 3.0 * distortion).r;
    }
    lace += 0.42 * (grain - 0.5);
    // Far off, the lace blurs to its mean, so the threshold must soften to cover as much.
    let soft = 0.1 + 0.2 * saturate(pixel.blur * water.pattern_scale * 30.0);
    let depth = lace + density - 0.97;
    // A thin film comes first, and thickens to white.
    let cover = 0.3 * smoothstep(-soft - 0.04, soft, depth) + 0.7 * smoothstep(0.0, 0.36 + soft, depth);
    // Breaking drives air down, which pales the water between its foam, and heaps that foam up.
    let bubbles = max(saturate(density) * (0.3 + lace), saturate(2.2 * churned) * (0.1 + 0.9 * lace + 0.7 * churned));
    let ragged = saturate(scattered + (lace - 0.5) * 6.0 * scattered * (1.0 - scattered));
    return Foam(max(cover * saturate(7.0 * density), ragged), bubbles, churned * saturate(1.3 - 0.8 * lace - 0.9 * grain));
}
