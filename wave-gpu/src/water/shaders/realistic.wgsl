// The realistic style.

// Water's reflectance head on.
const HEAD_ON = 0.02;
// The slope variance that spreads a mirror image as wide as the sun's disc, and a little more.
const SUN_VARIANCE = 1.5e-4;
// A glint is capped at this many times the sun's irradiance, so that it cannot flash under bloom.
const BRIGHTEST_GLINT = 6.0;

// Schlick's term, flattened by roughness as in Bruneton, Neyret and Holzschuch (2010).
fn fresnel(cosine: f32, deviation: f32) -> f32 {
    let glancing = pow(1.0 - clamp(cosine, 0.0, 0.999), 5.0 * exp(-2.69 * deviation));
    return HEAD_ON + (1.0 - HEAD_ON) * glancing / (1.0 + 22.7 * deviation * sqrt(deviation));
}

// Beckmann's distribution is the Gaussian of slopes that a sum of waves has.
fn glitter(pixel: Pixel, normal: vec3f) -> f32 {
    let variance = pixel.variance + SUN_VARIANCE;
    let halfway = unit(water.sun_direction + pixel.to_viewer);
    let square = max(pow(saturate(dot(normal, halfway)), 2.0), 1e-3);
    let facets = exp((square - 1.0) / (square * variance)) / (PI * variance * square * square);
    // Smith's masking, in a form that stays finite when either ray grazes.
    let cosines = max(vec2f(dot(normal, pixel.to_viewer), dot(normal, water.sun_direction)), vec2f(0.0));
    let masking = cosines + sqrt(cosines * cosines + variance);
    let glint = facets * fresnel(dot(halfway, pixel.to_viewer), 0.0) * cosines.y / (masking.x * masking.y);
    return water.glitter * glint / (1.0 + glint / BRIGHTEST_GLINT);
}

// Light that has entered a wave's back and leaves by its face: most where the wave is high, thin
// and between the eye and the sun.
fn through_crests(pixel: Pixel, lit: f32) -> vec3f {
    let thin = saturate(0.3 + 0.45 * pixel.rise + 0.9 * pixel.crest);
    let inward = refract(-pixel.to_viewer, unit(pixel.normal + pixel.smooth_normal), 0.75);
    // The shallower the ray runs inside the wave, the sooner it finds the other side.
    let across = saturate(1.0 + 0.9 * inward.y);
    let facing = saturate(0.35 + 2.5 * dot(pixel.smooth_normal.xz + 0.4 * pixel.normal.xz, pixel.to_viewer.xz) / 1.4);
    let towards_sun = saturate(0.5 - 0.5 * dot(pixel.to_viewer.xz, water.sun_direction.xz));
    let light = water.sun_irradiance * lit * (0.1 + 1.3 * towards_sun * towards_sun * towards_sun) + 0.45 * water.sky_irradiance;
    let size = saturate(water.wave_height);
    return water.glow_colour * light * (size * thin * thin * across * facing * (2.2 / PI));
}

// How much of the pixel is foam, and how much has bubbles under it.
fn foam_cover(pixel: Pixel, contact: f32) -> vec2f {
    let memory = read_foam(pixel);
    let breaking = smoothstep(0.9, 1.35, pixel.crest / water.breaking);
    let touching = saturate(1.0 - contact / max(water.contact, 1e-4));
    var density = max(0.55 * memory.x + 0.4 * max(memory.y, breaking), 0.75 * touching);
    if density <= 0.0 && water.streaks <= 0.0 {
        return vec2f(0.0);
    }

    // Old foam is drawn out along the wind, and a gale lays it in long lines.
    let long = read_patterns(pixel, vec2f(3.0, 24.0) / 64.0, vec2f(0.0));
    let fresh = max(memory.y, touching);
    density *= mix(0.35 + 1.3 * long.g, 1.0, fresh);
    density = max(density, water.streaks * 0.42 * smoothstep(0.4, 0.85, 0.5 * (long.r + long.b)));
    density *= 1.0 + 0.1 * pixel.peaks;

    let bend = 0.12 * (long.gb - 0.5);
    var lace = read_patterns(pixel, vec2f(0.625, 1.0), bend).r;
    if REFINED {
        lace = 0.72 * lace + 0.28 * read_patterns(pixel, vec2f(3.25, 3.75), 2.0 * bend).r;
    }
    // Far off, the lace blurs to its mean, so the threshold must soften to cover as much.
    let blur = saturate(length(pixel.down + pixel.across) * water.pattern_scale * 12.0);
    let soft = mix(0.13, 0.34, blur);
    let cover = smoothstep(-soft, soft + 0.12, lace + density - 0.96) * saturate(8.0 * density);
    return vec2f(cover * (0.55 + 0.45 * saturate(density + fresh)), saturate(density) * (0.4 + lace));
}

fn shade(vertex: Vertex) -> vec3f {
    let pixel = describe_pixel(vertex);
    let deviation = sqrt(0.5 * pixel.variance);
    // At a glancing angle only the facets that lean towards the eye are seen.
    let facing = dot(pixel.normal, pixel.to_viewer);
    let lean = max(sqrt(facing * facing + 1.6 * deviation * deviation + 1e-4) * 0.5 + 0.5 * abs(facing) - facing, 0.0);
    let normal = unit(pixel.normal + lean * pixel.to_viewer);

    let lit = sunlit(pixel.position);
    let sun = water.sun_irradiance * saturate(water.sun_direction.y);
    // Light spreads under water, so a shadow dims it only partly.
    let daylight = (sun * (0.45 + 0.55 * lit) + water.sky_irradiance) / PI;
    let below = look_below(pixel, vec3f(pixel.normal.x, 0.0, pixel.normal.z) * (-0.45 * water.refraction));
    let foam = foam_cover(pixel, below.contact);

    // Light reaches the bed through the water too. What is absorbed gives way to scattered light.
    let clear = exp(-water.absorption * (below.path + below.depth));
    let scattered = water.deep_colour * daylight + through_crests(pixel, lit);
    var body = below.colour * clear + scattered * (1.0 - exp(-water.absorption * (2.0 * below.path)));
    body = mix(body, (0.6 * water.glow_colour + 0.06) * daylight, 0.55 * foam.y);

    let reflectance = fresnel(dot(normal, pixel.to_viewer), deviation) * f32(REFLECTS);
    var radiance = mix(body, reflected(pixel, normal, 1.5 * deviation), reflectance);
    radiance += water.sun_irradiance * (lit * glitter(pixel, pixel.normal));

    // Foam passes light round its bumps, so it is lit softly.
    let wrapped = saturate(0.75 * dot(unit(pixel.normal + pixel.smooth_normal), water.sun_direction) + 0.25);
    let foam_light = (water.sun_irradiance * lit * wrapped + 1.1 * water.sky_irradiance) / PI;
    return fogged(pixel, mix(radiance, 0.85 * water.foam_colour * foam_light, foam.x));
}
