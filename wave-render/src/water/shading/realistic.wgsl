// The realistic style.

#import gpu/math.wgsl
#import water/common.wgsl
#import water/host/scene.wgsl
#import water/mesh/vertex.wgsl
#import water/shading/gloss.wgsl
#import water/shading/lighting.wgsl
#import water/shading/pixel.wgsl
#import water/shading/reflection.wgsl
#import water/shading/refraction.wgsl
#import water/underwater/medium.wgsl
#import water/underwater/underside.wgsl
#const FULL_SHADING, HAS_COAST, HAS_GLOSS_OR_MASK, HAS_SITE, IS_DISTURBED, REFLECTS, SUBMERGED

// Water's reflectance at normal incidence.
const F0 = 0.02;
// The slope variance that spreads a mirror image as wide as the sun's disc, and a little more.
const SUN_VARIANCE = 1.5e-4;
// A glint is capped at this many times the sun's irradiance, so that it cannot flash under bloom.
const MAX_GLINT = 3.0;
// A true sun path burns out any picture exposed for the rest of the sea.
const GLINT_SCALE = 0.55;
// Foam that is less dense than this is not drawn, which saves its taps on most pixels.
const MIN_FOAM = 0.02;
// Metres that a unit of slope shifts the image of something a metre under the surface.
const REFRACTION_SHIFT = 0.45;
// How quickly stirred water hides the bed, per metre, and what its sand adds to its albedo.
const SURF_TURBIDITY = 1.6;
const SILT = vec3f(0.075, 0.08, 0.06);

fn schlick(cosine: f32) -> f32 {
    let glancing = 1.0 - saturate(cosine);
    return F0 + (1.0 - F0) * glancing * (glancing * glancing) * (glancing * glancing);
}

// The sun's specular highlight, with a Beckmann distribution of slopes. Most of the light goes to a
// lobe narrower than the unresolved ripples call for, which breaks the sun's path into glints.
fn glitter(pixel: Pixel) -> f32 {
    let halfway = safe_normalize(water.sun_direction + pixel.to_viewer);
    let aligned = dot(pixel.normal, halfway);
    let variance = pixel.variance + SUN_VARIANCE;
    // The square of the tangent, near enough, over the variance.
    let exponent = 2.0 * (1.0 - aligned) / variance;
    if exponent > 9.0 {
        return 0.0;
    }
    let broad = exp(-max(exponent, 0.0));
    let facets = (0.4 * broad + 2.4 * (broad * broad) * (broad * broad)) / (PI * variance);
    // Smith's masking, in a form that stays finite when either ray grazes.
    let cosines = max(vec2f(dot(pixel.normal, pixel.to_viewer), dot(pixel.normal, water.sun_direction)), vec2f(0.0));
    let masking = cosines + sqrt(cosines * cosines + variance);
    let glint = GLINT_SCALE * facets * schlick(dot(halfway, pixel.to_viewer)) * cosines.y / (masking.x * masking.y);
    return water.glitter * glint / (1.0 + glint / MAX_GLINT);
}

// Light that has entered a wave's back and leaves by its face: most where the wave is high, thin
// and between the eye and the sun. The weights are empirical.
fn subsurface_scattering(pixel: Pixel, lit: f32, daylight: vec3f) -> vec3f {
    let thin = saturate(0.2 + 0.42 * pixel.rise + 0.75 * pixel.crest + 0.5 * pixel.peaks);
    if !FULL_SHADING {
        // The low tier takes the mean over all ways of facing, and of the sun.
        return water.glow_colour * daylight * (0.3 * saturate(water.wave_height) * thin * thin * (1.0 - abs(pixel.to_viewer.y)));
    }
    let facing = saturate(0.3 + 1.3 * dot(pixel.smooth_normal.xz + 0.7 * pixel.normal.xz, pixel.to_viewer.xz));
    // From above, or from far off, no ray runs across a crest.
    let across = (1.0 - 0.8 * abs(pixel.to_viewer.y)) * (1.0 - 0.6 * saturate(0.004 * pixel.range * water.rise_scale));
    let towards_sun = saturate(0.5 - 0.5 * dot(pixel.to_viewer.xz, water.sun_direction.xz));
    let sun = (0.6 + 0.4 * lit) * (0.12 + 0.7 * towards_sun * towards_sun * towards_sun) * saturate(0.3 + 2.0 * water.sun_direction.y);
    let light = water.sun_irradiance * sun + 0.5 * water.sky_irradiance;
    return water.glow_colour * light * (saturate(water.wave_height) * thin * thin * across * facing * (1.35 / PI));
}

// How much of the pixel is foam, how much has bubbles under it, and how deep in a hollow of the foam it lies.
fn foam_cover(pixel: Pixel, contact: f32) -> vec3f {
    let accumulated = read_foam(pixel);
    // Whitecaps too small for the foam maps, or beyond them. Unresolved waves make some of them.
    let breaking = saturate(2.0 * ((pixel.crest + pixel.peaks + 3.0 * pixel.variance) / water.breaking - 1.0));
    let on_peak = peak_foam(pixel);
    if !HAS_SITE && accumulated.x + accumulated.y + breaking + on_peak + pixel.whitewater + water.streaks <= MIN_FOAM && contact >= water.contact {
        return vec3f(0.0);
    }
    let touching = saturate(1.0 - contact / max(water.contact, 1e-4));
    // A river draws its foam out in lines, and carries a few even where it is smooth.
    let lines = 2.2 * (pixel.streaks.x - 0.5);
    let whitewater = pixel.whitewater * (1.0 + lines * (1.3 - pixel.whitewater)) + max(lines - 0.15, 0.0) * 0.6 * min(pixel.shore.turbulence * 2.0, 1.0) * water.shore.z;
    let fresh = max(max(accumulated.y, 0.8 * breaking * pixel.shore.wave_share), max(max(touching, whitewater), max(pixel.shore.swash, on_peak)));
    let streaks = water.streaks * saturate(2.5 * pixel.shore.wave_share - 1.5);
    if accumulated.x + fresh + streaks <= MIN_FOAM {
        return vec3f(0.0);
    }

    // Old foam is drawn out along the wind, and a gale lays it in long lines.
    var stretched = vec4f(0.5);
    if FULL_SHADING || streaks > 0.0 {
        stretched = read_patterns(pixel, vec2f(3.0, 18.0) / 64.0, vec2f(0.0));
    }
    var density = 0.5 * sqrt(accumulated.x) * saturate(2.6 * stretched.g - 0.4 + accumulated.y);
    density = max(density, streaks * 0.33 * smoothstep(0.36, 0.72, 0.4 * stretched.r + 0.6 * stretched.b));
    density = max(density + 0.36 * fresh, 0.8 * fresh) * (1.0 + 0.9 * pixel.peaks);
    // What a hull or a breaker has just broken is solid.
    let churned = max(f32(IS_DISTURBED) * pixel.churned, f32(HAS_COAST) * pixel.shore.roller);
    density += 0.3 * smoothstep(0.7, 1.0, churned);

    // The lace at two scales, neither a multiple of the other, so that their tiles do not line up.
    let distortion = 0.1 * (stretched.gb - 0.5);
    var lace = read_patterns(pixel, vec2f(0.75, 1.0), distortion).r;
    var grain = 0.5;
    if FULL_SHADING && density > MIN_FOAM {
        grain = read_patterns(pixel, vec2f(4.25, 4.75), 3.0 * distortion).r;
    }
    lace += 0.42 * (grain - 0.5);
    // Far off, the lace blurs to its mean, so the threshold must soften to cover as much.
    let soft = 0.1 + 0.2 * saturate(pixel.blur * water.pattern_scale * 30.0);
    let depth = lace + density - 0.97;
    // A thin film comes first, and thickens to white.
    let cover = 0.3 * smoothstep(-soft - 0.04, soft, depth) + 0.7 * smoothstep(0.0, 0.36 + soft, depth);
    // A hull drives air down, which pales the water between its foam, and heaps that foam up.
    let bubbles = max(saturate(density) * (0.3 + lace), saturate(2.2 * churned) * (0.1 + 0.9 * lace + 0.7 * churned));
    return vec3f(cover * saturate(7.0 * density), bubbles, churned * saturate(1.3 - 0.8 * lace - 0.9 * grain));
}

fn shade(pixel: Pixel, vertex: Vertex) -> vec3f {
    if SUBMERGED && pixel.is_below {
        return from_below(pixel, pixel.normal, 0.02 + 2.0 * sqrt(pixel.variance), foam_cover(pixel, pixel.contact).x);
    }
    let deviation = sqrt(0.5 * pixel.variance);
    // At a glancing angle only the facets that lean towards the eye are seen. That darkens rough
    // water towards the horizon, and makes it mirror higher sky.
    let facing = dot(pixel.normal, pixel.to_viewer);
    let lean = 0.5 * (sqrt(facing * facing + 2.6 * pixel.variance + 1e-4) - facing);
    let normal = safe_normalize(pixel.normal + lean * pixel.to_viewer);

    let lit = sun_visibility(pixel.position);
    // Light spreads under water, so a shadow dims it only partly.
    let daylight = water.horizontal_sun * (0.5 + 0.5 * lit) + water.sky_irradiance / PI;
    let unmasked = select(1.0, view_mask(pixel), HAS_GLOSS_OR_MASK);
    let refracted = refraction(pixel, vec3f(pixel.normal.x, 0.0, pixel.normal.z) * (-REFRACTION_SHIFT * water.refraction * unmasked));
    var upwelling = water.deep_colour * daylight + subsurface_scattering(pixel, lit, daylight);
    if refracted.path < OPAQUE_PATH {
        upwelling = trochoid_through_water(water.medium, refracted.colour, refracted.path, refracted.depth, upwelling);
    }

    if HAS_COAST {
        // Surf stirs up sand, which hides the bed. A face that is about to break is thin, and glows.
        let murk = pixel.shore.stirred * (1.0 - exp(-SURF_TURBIDITY * refracted.path));
        upwelling = mix(upwelling, (0.3 * water.glow_colour + SILT) * daylight, 0.92 * murk);
        let steepness = saturate(4.0 * length(pixel.smooth_normal.xz) - 0.3);
        let backlit = saturate(0.6 - 0.4 * dot(pixel.to_viewer.xz, water.sun_direction.xz));
        upwelling += water.glow_colour * daylight * (0.7 * max(pixel.shore.face, 0.0) * steepness * backlit * saturate(0.35 + 0.6 * pixel.rise));
        upwelling *= 1.0 + 0.8 * min(pixel.shore.face, 0.0) * steepness;
    }

    let foam = foam_cover(pixel, refracted.contact);
    if foam.y > 0.0 {
        // Bubbles under the surface make the water milky.
        upwelling = mix(upwelling, (0.4 * water.glow_colour + 0.05) * daylight, 0.6 * foam.y);
    }
    // The last film of water fades into the wet ground.
    let film = select(1.0, saturate(0.1 + 10.0 * refracted.path), HAS_SITE);
    var gloss = vec4f(1.0, 1.0, 1.0, schlick(dot(normal, pixel.to_viewer)));
    if HAS_GLOSS_OR_MASK && water.has_gloss != 0u {
        gloss = read_gloss(pixel, normal);
    }
    let reflectance = gloss.a * f32(REFLECTS) * film * unmasked;
    var radiance = mix(upwelling, gloss.rgb * reflection(pixel, normal, 1.5 * deviation), reflectance);
    radiance += water.sun_irradiance * (lit * film * glitter(pixel));

    if foam.x > 0.0 {
        // Foam scatters light round its bumps, so it has wrapped diffuse lighting.
        let wrapped = saturate(0.7 * dot(pixel.normal, water.sun_direction) + 0.35);
        let foam_light = (water.sun_irradiance * (lit * wrapped) + 1.15 * water.sky_irradiance) / PI;
        radiance = mix(radiance, water.foam_colour * foam_light * (1.0 - foam.z * vec3f(0.72, 0.6, 0.54)), foam.x);
    }
    return apply_fog(pixel, radiance);
}
