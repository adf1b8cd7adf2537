// The surface from below: the sky through Snell's window, and round it a mirror of the depths.

const INDEX = 1.333;

// Finds the bed's mirror image on the screen, by guessing its depth and then reading it.
fn mirrored_depths(pixel: Pixel, ray: vec3f) -> vec3f {
    let scattered = trochoid_scattered(water.medium, ray, 0.0);
    if !REFINED || !REFLECTS {
        return scattered;
    }
    var path = 2.0 / max(-ray.y, 0.1);
    var solid: Solid;
    var at: vec3f;
    for (var guess = 0; guess < 3; guess++) {
        at = project(pixel.position + ray * path);
        solid = read_scene(at.xy);
        path = clamp(dot(solid.position - pixel.position, ray), 0.05, 40.0);
    }
    let margin = 0.5 - abs(at.xy - 0.5);
    let depth = pixel.position.y - solid.position.y;
    let trust = saturate(8.0 * min(margin.x, margin.y)) * saturate(10.0 * depth) * f32(at.z > 0.0);
    let seen = trochoid_through_water(water.medium, solid.colour, min(distance(solid.position, pixel.position), BOTTOMLESS), depth, scattered);
    return mix(scattered, seen, 0.85 * trust);
}

// `softness` blurs the window's rim, in the square of the sine of the angle in air.
fn from_below(pixel: Pixel, normal: vec3f, softness: f32, foam: f32) -> vec3f {
    let ray = -pixel.to_viewer;
    let cosine = saturate(dot(ray, normal));
    let open = 1.0 - INDEX * INDEX * (1.0 - cosine * cosine);
    let in_air = sqrt(max(open, 0.0));
    let outward = unit(INDEX * ray + (in_air - INDEX * cosine) * normal);
    let glancing = 1.0 - sqrt(max(open, 0.0) + softness);
    let passed = smoothstep(-softness, softness, open) * (0.98 - 0.98 * pow(saturate(glancing), 5.0));

    var sky = sky_radiance(outward, 0.02 + sqrt(pixel.variance));
    let spread = 0.004 + 2.0 * pixel.variance;
    let sun = exp((dot(outward, water.sun_direction) - 1.0) / spread) * min(0.03 / spread, 3.0);
    sky += water.sun_irradiance * (sun * (0.4 + 0.6 * sunlit(pixel.position)));
    let solid = read_scene(project(pixel.position + vec3f(normal.x, 0.0, normal.z) * (0.5 * water.refraction)).xy);
    if solid.range < SKY && solid.range > pixel.range && solid.position.y > pixel.position.y {
        sky = 0.6 * solid.colour;
    }

    var down = reflect(ray, normal);
    down.y = -abs(down.y);
    // Light gathers as it enters water, and ripples too fine to see leak a little of it.
    let daylight = water.level_sun + water.sky_irradiance / PI;
    let leaked = water.medium.haze.rgb * (0.8 * cosine);
    let radiance = mix(mirrored_depths(pixel, down) + leaked, INDEX * INDEX * (sky + 0.2 * daylight), passed);
    let lit = mix(radiance, water.medium.haze.rgb + 0.5 * water.foam_colour * daylight, 0.7 * foam * saturate(2.0 * pixel.range));
    return seen_under_water(lit, ray, distance(pixel.position, on_lens(pixel.uv)), 0.0, pixel.under);
}
