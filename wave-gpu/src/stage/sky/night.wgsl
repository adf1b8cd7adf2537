// The stars and the moon's disc.

#import effects/noise.wgsl
#import gpu/math.wgsl
#import common.wgsl

// In radians: larger than life, as it seems to the eye.
const MOON_RADIUS = 0.013;
const CARTOON_MOON_RADIUS = 0.04;
// Cells in a radian. A few of those that the sphere of the sky cuts hold a star.
const STAR_CELLS = 70.0;

// Exposed radiance. `pixel` is the angle across one.
fn stars(ray: vec3f, pixel: f32) -> vec3f {
    let cell = floor(ray * STAR_CELLS);
    let random_values = hash3(cell, vec3f(1e3), 11u);
    let star = normalize(cell + 0.35 + 0.3 * hash3(cell, vec3f(1e3), 12u));
    let is_in_cell = all(abs(star * STAR_CELLS - cell - 0.5) < vec3f(0.32));
    // A star is spread over a pixel or two, so that it does not flicker as the camera turns.
    let width = clamp(0.75 * pixel, 5e-4, 0.15 / STAR_CELLS);
    let away = distance(ray, star) / width;
    let brightness = (0.05 * pow(random_values.x, 3.0) + 1.6 * pow(random_values.x, 40.0)) * min(9e-4 / width, 1.0);
    let colour = mix(vec3f(1.0, 0.85, 0.7), vec3f(0.75, 0.87, 1.0), random_values.y);
    return colour * (brightness * exp(-away * away) * f32(is_in_cell) * smoothstep(0.02, 0.2, ray.y));
}

// RGB: exposed radiance. Alpha: how much of the pixel the disc covers.
fn moon(ray: vec3f, pixel: f32) -> vec4f {
    let sky = globals.sky;
    let radius = select(MOON_RADIUS, CARTOON_MOON_RADIUS, sky.cartoon != 0u);
    let offset = (ray - sky.sun_direction) / radius;
    let cover = saturate((1.0 - length(offset)) * radius / pixel) * saturate(ray.y / pixel) * f32(sky.moon_phase > 0.0);
    if cover == 0.0 {
        return vec4f(0.0);
    }
    let sideways = safe_normalize(cross(sky.sun_direction, vec3f(1e-4, 1.0, 0.0)));
    let place = vec2f(dot(offset, sideways), dot(offset, cross(sideways, sky.sun_direction)));
    // The terminator is half an ellipse.
    let terminator = (1.0 - 2.0 * sky.moon_phase) * sqrt(max(1.0 - place.y * place.y, 0.0));
    let lit = smoothstep(-0.08, 0.08, place.x - terminator);
    let maria = smoothstep(0.0, select(0.3, 0.05, sky.cartoon != 0u), gradient_noise(0.2 * place + 0.3, vec2f(9.0), 5u) - 0.1);
    return vec4f(vec3f(1.0, 0.95, 0.82) * (select(2.6, 1.0, sky.cartoon != 0u) * lit * (1.0 - 0.35 * maria)), 1.0) * cover;
}

fn night_sky(ray: vec3f, pixel: f32) -> vec3f {
    let disc = moon(ray, pixel);
    let darkness = globals.sky.darkness;
    return (disc.rgb * saturate(3.0 * darkness - 0.1) + stars(ray, pixel) * (darkness * darkness * (1.0 - disc.a))) / globals.sky.exposure;
}
