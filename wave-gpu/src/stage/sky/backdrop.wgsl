// The drawn sky, as it shows behind the scene, with the sun's disc, or the moon and the stars.

#import gpu/texel.wgsl
#import common.wgsl
#import sky/night.wgsl
#binding backdrop, clamped

// In radians: twice life size, as a photograph's glare makes it seem.
const SUN_RADIUS = 0.0095;
const CARTOON_SUN_RADIUS = 0.035;
// The disc's radiance over its irradiance. The true 15,000 would overflow a half float.
const SUN_RADIANCE = 60.0;

fn sky_with_sun(texel: Texel) -> vec4f {
    let sky = textureSampleLevel(backdrop, clamped, texel.uv, 0.0);
    let ray = view_ray(texel.uv);
    // Cubing lets even thin cloud hide what is behind it.
    let clear = sky.a * sky.a * sky.a;
    if globals.sky.darkness > 0.0 {
        return vec4f(sky.rgb + night_sky(ray, pixel_angle(texel.uv, texel.centre / texel.uv)) * clear, 1.0);
    }
    let cartoon = globals.sky.cartoon != 0u;
    let radius = select(SUN_RADIUS, CARTOON_SUN_RADIUS, cartoon);
    let outward = distance(ray, globals.sky.sun_direction) / radius;
    var disc = 0.0;
    if outward < 1.0 && ray.y >= 0.0 {
        disc = saturate((1.0 - outward) / max(1.3 * pixel_angle(texel.uv, texel.centre / texel.uv) / radius, 0.02));
    }
    // Squaring softens the disc's bright edge. Glare is the light that a lens spreads round it.
    let glare = smoothstep(-0.02, 0.02, ray.y) / (1.0 + 0.35 * outward * outward);
    let photographed = SUN_RADIANCE * disc * disc + 0.9 * glare;
    let shape = select(photographed, 1.5 * disc + 0.12 * glare, cartoon);
    return vec4f(sky.rgb + globals.sky.sun_irradiance * shape * clear, 1.0);
}
