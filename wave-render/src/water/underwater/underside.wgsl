// The surface from below: the sky through Snell's window, and total internal reflection round it.

#import gpu/math.wgsl
#import water/common.wgsl
#import water/host/scene.wgsl
#import water/host/trace.wgsl
#import water/shading/lighting.wgsl
#import water/shading/pixel.wgsl
#import water/underwater/medium.wgsl
#import water/underwater/view.wgsl
#const FULL_SHADING, REFLECTS

// Finds the bed's mirror image on the screen, by guessing its depth and then reading it.
fn internal_reflection(pixel: Pixel, ray: vec3f) -> vec3f {
    let scattered = trochoid_scattered(water.medium, ray, 0.0);
    if !FULL_SHADING || !REFLECTS {
        return scattered;
    }
    var path = 2.0 / max(-ray.y, 0.1);
    var hit: SceneTexel;
    var at: vec3f;
    for (var guess = 0; guess < 3; guess++) {
        at = project(pixel.position + ray * path);
        hit = read_scene(at.xy);
        path = clamp(dot(hit.position - pixel.position, ray), 0.05, 40.0);
    }
    let margin = 0.5 - abs(at.xy - 0.5);
    let depth = pixel.position.y - hit.position.y;
    let confidence = saturate(8.0 * min(margin.x, margin.y)) * saturate(10.0 * depth) * f32(at.z > 0.0);
    let seen = trochoid_through_water(water.medium, hit.colour, min(distance(hit.position, pixel.position), OPAQUE_PATH), depth, scattered);
    return mix(scattered, seen, 0.85 * confidence);
}

// `softness` blurs the window's rim, in the square of the sine of the angle in air.
fn from_below(pixel: Pixel, normal: vec3f, softness: f32, foam: f32) -> vec3f {
    let ray = -pixel.to_viewer;
    let cosine = saturate(dot(ray, normal));
    let cosine_squared_in_air = 1.0 - REFRACTIVE_INDEX * REFRACTIVE_INDEX * (1.0 - cosine * cosine);
    let in_air = sqrt(max(cosine_squared_in_air, 0.0));
    let outward = safe_normalize(REFRACTIVE_INDEX * ray + (in_air - REFRACTIVE_INDEX * cosine) * normal);
    let glancing = 1.0 - sqrt(max(cosine_squared_in_air, 0.0) + softness);
    let transmitted = smoothstep(-softness, softness, cosine_squared_in_air) * (0.98 - 0.98 * pow(saturate(glancing), 5.0));

    let daylight = water.horizontal_sun + water.sky_irradiance / PI;
    var sky = sky_radiance(outward, 0.02 + sqrt(pixel.variance)) + 0.2 * daylight;
    // The sun, as a lobe that the unresolved ripples widen.
    let spread = 0.004 + 2.0 * pixel.variance;
    let sun = exp((dot(outward, water.sun_direction) - 1.0) / spread) * min(0.03 / spread, 3.0);
    sky += water.sun_irradiance * (sun * (0.4 + 0.6 * sun_visibility(pixel.position)));
    if transmitted > 0.0 {
        // What stands over the water lies along the refracted ray, nearer the horizon than it appears.
        let hit = trace_scene(pixel, outward);
        sky = sky * (1.0 - hit.a) + hit.rgb;
    }

    var down = reflect(ray, normal);
    down.y = -abs(down.y);
    // Radiance grows by the square of the index as it enters water. Unresolved ripples let a little
    // light through outside the window.
    let leaked = water.medium.haze.rgb * (0.8 * cosine);
    let radiance = mix(internal_reflection(pixel, down) + leaked, REFRACTIVE_INDEX * REFRACTIVE_INDEX * sky, transmitted);
    let lit = mix(radiance, water.medium.haze.rgb + 0.5 * water.foam_colour * daylight, 0.7 * foam * saturate(2.0 * pixel.range));
    let start = water_entry(pixel.uv);
    return seen_under_water(lit, Sightline(start, ray, distance(pixel.position, start), pixel.uv), 0.0, pixel.submersion);
}
