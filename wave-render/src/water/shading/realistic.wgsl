// The realistic style.

#import gpu/math.wgsl
#import water/common.wgsl
#import water/host/scene.wgsl
#import water/mesh/vertex.wgsl
#import water/shading/foam.wgsl
#import water/shading/gloss.wgsl
#import water/shading/lighting.wgsl
#import water/shading/pixel.wgsl
#import water/shading/reflection.wgsl
#import water/shading/refraction.wgsl
#import water/underwater/medium.wgsl
#import water/underwater/underside.wgsl
#const FULL_SHADING, HAS_COAST, HAS_GLOSS_OR_MASK, HAS_RIVERS, HAS_SITE, REFLECTS, SUBMERGED

// A glint is capped at this many times the sun's irradiance, so that it cannot flash under bloom.
const MAX_GLINT = 3.0;
// Metres that a unit of slope shifts the image of something a metre under the surface.
const REFRACTION_SHIFT = 0.45;
// How quickly stirred water hides the bed, per metre, and what its sand adds to its albedo.
const SURF_TURBIDITY = 1.6;
const SILT = vec3f(0.075, 0.08, 0.06);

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

fn shade(pixel: Pixel, vertex: Vertex) -> vec3f {
    if SUBMERGED && pixel.is_below {
        return from_below(pixel, pixel.normal, 0.02 + 2.0 * sqrt(pixel.variance), foam_cover(pixel, pixel.contact).cover);
    }
    let deviation = sqrt(0.5 * pixel.variance);
    // At a glancing angle only the facets that lean towards the eye are seen. That darkens rough
    // water towards the horizon, and makes it mirror higher sky.
    let facing = dot(pixel.normal, pixel.to_viewer);
    let lean = 0.5 * (sqrt(facing * facing + 2.6 * pixel.variance + 1e-4) - facing);
    let normal = safe_normalize(pixel.normal + lean * pixel.to_viewer);

    let unmasked = select(1.0, view_mask(pixel), HAS_GLOSS_OR_MASK);
    let refracted = refraction(pixel, vec3f(pixel.normal.x, 0.0, pixel.normal.z) * (-REFRACTION_SHIFT * water.refraction * unmasked));
    let foam = foam_cover(pixel, refracted.contact);
    let cloud = cloud_visibility(pixel.position);
    let lit = cloud * sun_visibility(pixel.position);
    let lamps = lamplight(pixel, refracted.path, SUN_VARIANCE);
    // Light spreads under water, so an object's shadow dims it only partly.
    let level_light = water.horizontal_sun * (0.5 * (cloud + lit)) + water.sky_irradiance / PI;
    // More of it enters a slope that faces the sun, and leaves by a crest. From above, that shows the swell.
    let relief = (1.9 + 1.2 * water.gale) * dot(pixel.smooth_normal.xz + 0.5 * pixel.normal.xz, water.sun_direction.xz) + (0.3 + 0.3 * water.gale) * min(pixel.rise, 1.0);
    let daylight = level_light * max(1.0 + relief * pixel.to_viewer.y * saturate(water.wave_height), 0.3) + lamps.diffuse;
    var upwelling = water.deep_colour * daylight + subsurface_scattering(pixel, lit, daylight);
    if refracted.path < OPAQUE_PATH {
        upwelling = trochoid_through_water(water.medium, refracted.colour, refracted.path, refracted.depth, upwelling);
    }

    upwelling += lamps.glow + 0.15 * water.glow_colour * lamps.diffuse;
    if HAS_RIVERS {
        // Rapids are green with air on their humps, and dark in their troughs.
        upwelling = mix(upwelling, 0.45 * water.glow_colour * daylight, 0.5 * saturate(pixel.shore.turbulence - 0.8)) * (1.0 + 0.7 * pixel.shore.standing.z);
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

    if foam.bubbles > 0.0 {
        // Bubbles under the surface make the water milky.
        upwelling = mix(upwelling, (0.4 * water.glow_colour + 0.05) * daylight, 0.6 * foam.bubbles);
    }
    // The last film of water fades into the wet ground.
    let film = select(1.0, saturate(0.1 + 10.0 * refracted.path), HAS_SITE);
    var gloss = vec4f(1.0, 1.0, 1.0, schlick(dot(normal, pixel.to_viewer)));
    if HAS_GLOSS_OR_MASK && water.has_gloss != 0u {
        gloss = read_gloss(pixel, normal);
    }
    let reflectance = gloss.a * f32(REFLECTS) * film * unmasked;
    var radiance = mix(upwelling, gloss.rgb * reflection(pixel, normal, 1.5 * deviation), reflectance);
    let glint = lit * glitter(pixel, water.sun_direction, pixel.variance + SUN_VARIANCE, MAX_GLINT);
    radiance += (water.sun_irradiance * glint + lamps.glints) * (film * water.glitter);

    if foam.cover > 0.0 {
        // Foam scatters light round its bumps, so it has wrapped diffuse lighting.
        let wrapped = saturate(0.7 * dot(pixel.normal, water.sun_direction) + 0.35) * saturate(1.0 + 0.6 * pixel.shore.standing.z - 0.3 * pixel.shore.river_share);
        let foam_light = (water.sun_irradiance * (lit * wrapped) + 1.4 * water.sky_irradiance) / PI + lamps.diffuse + lamps.glow;
        radiance = mix(radiance, water.foam_colour * foam_light * (1.0 - foam.hollow * vec3f(0.72, 0.6, 0.54)), foam.cover);
    }
    return apply_fog(pixel, radiance);
}
