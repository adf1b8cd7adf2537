// Puts the drawn sky behind the scene, with the sun's disc.

#import gpu/screen.wgsl
#import common.wgsl
#binding clamped, source

// In radians: twice life size, as a photograph's glare makes it seem.
const SUN_RADIUS = 0.0095;
const CARTOON_SUN_RADIUS = 0.035;
// The disc's radiance over its irradiance. The true 15,000 would overflow a half float.
const SUN_RADIANCE = 60.0;

@fragment
fn show_sky(screen: Screen) -> @location(0) vec4f {
    let sky = textureSampleLevel(source, clamped, screen.uv, 0.0);
    let ray = view_ray(screen.uv);
    let cartoon = globals.sky.cartoon != 0u;
    let radius = select(SUN_RADIUS, CARTOON_SUN_RADIUS, cartoon);
    let outward = distance(ray, globals.sky.sun_direction) / radius;
    let edge = max(fwidth(outward), 0.02);
    let disc = saturate((1.0 - outward) / edge) * step(0.0, ray.y);
    // Squaring softens the disc's bright edge. Glare is the light that a lens spreads round it.
    let glare = smoothstep(-0.02, 0.02, ray.y) / (1.0 + 0.35 * outward * outward);
    let photographed = SUN_RADIANCE * disc * disc + 0.9 * glare;
    let shape = select(photographed, 1.5 * disc + 0.12 * glare, cartoon);
    // Cubing lets even thin cloud hide the sun.
    return vec4f(sky.rgb + globals.sky.sun_irradiance * shape * sky.a * sky.a * sky.a, 1.0);
}
