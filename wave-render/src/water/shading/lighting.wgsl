// The host's sky, lights, shadows and fog.

#import gpu/math.wgsl
#import host/lights.wgsl
#import host/shadow.wgsl
#import water/common.wgsl
#import water/shading/lamps.wgsl
#import water/shading/pixel.wgsl
#binding clamped, environment
#const ENVIRONMENT_SIZE, HAS_CLOUDS, HAS_LIGHTS

// Water's reflectance at normal incidence.
const F0 = 0.02;
// The slope variance that spreads a mirror image as wide as the sun's disc, and a little more.
const SUN_VARIANCE = 1.5e-4;
// A true sun path burns out any picture exposed for the rest of the sea.
const GLINT_SCALE = 0.55;
// A lamp's glint is capped at this many times its irradiance.
const MAX_LAMP_GLINT = 60.0;

fn schlick(cosine: f32) -> f32 {
    let glancing = 1.0 - saturate(cosine);
    return F0 + (1.0 - F0) * glancing * (glancing * glancing) * (glancing * glancing);
}

// A light's specular highlight over its irradiance, with a Beckmann distribution of slopes, softly
// capped. Most goes to a lobe narrower than the variance calls for, which breaks a path into glints.
fn glitter(pixel: Pixel, to_light: vec3f, variance: f32, cap: f32) -> f32 {
    let halfway = safe_normalize(to_light + pixel.to_viewer);
    // The square of the tangent, near enough, over the variance.
    let exponent = 2.0 * (1.0 - dot(pixel.normal, halfway)) / variance;
    if exponent > 9.0 {
        return 0.0;
    }
    let broad = exp(-max(exponent, 0.0));
    let facets = (0.4 * broad + 2.4 * (broad * broad) * (broad * broad)) / (PI * variance);
    // Smith's masking, in a form that stays finite when either ray grazes.
    let cosines = max(vec2f(dot(pixel.normal, pixel.to_viewer), dot(pixel.normal, to_light)), vec2f(0.0));
    let masking = cosines + sqrt(cosines * cosines + variance);
    let glint = GLINT_SCALE * facets * schlick(dot(halfway, pixel.to_viewer)) * cosines.y / (masking.x * masking.y);
    return glint / (1.0 + glint / cap);
}

// What all the point and spot lights give a pixel of water.
struct Lamplight {
    // The radiance of a white matt surface there, and of their glints.
    diffuse: vec3f,
    glints: vec3f,
    // What the water under it scatters from lamps in that water.
    glow: vec3f,
}

// `path` is the length of the refracted ray. `roughness` is added to the slopes' variance.
fn lamplight(pixel: Pixel, path: f32, roughness: f32) -> Lamplight {
    var sum = Lamplight();
    if !HAS_LIGHTS {
        return sum;
    }
    for (var index = 0u; index < water.lights.count; index++) {
        let light = water.lights.all[index];
        if !is_in_range(light, pixel.position) {
            continue;
        }
        if is_submerged(index) {
            sum.glow += lamp_glow(light, pixel.position, refract(-pixel.to_viewer, pixel.normal, 1.0 / REFRACTIVE_INDEX), path);
        } else {
            let ray = incident(light, pixel.position);
            sum.diffuse += ray.irradiance * (saturate(0.8 * dot(pixel.normal, ray.to_light) + 0.2) / PI);
            sum.glints += ray.irradiance * glitter(pixel, ray.to_light, pixel.variance + roughness + 0.25 * ray.size, MAX_LAMP_GLINT);
        }
    }
    return sum;
}

// `spread` is the width of the cone, in radians. A ray that points down would strike another wave
// and come back up, so it is bent there.
fn sky_radiance(ray: vec3f, spread: f32) -> vec3f {
    let level = log2(max(spread * ENVIRONMENT_SIZE * 0.3, 1.0));
    return textureSampleLevel(environment, clamped, environment_uv(vec3f(ray.x, abs(ray.y), ray.z)), level).rgb;
}

// The share of the sun's light that the clouds let through.
fn cloud_visibility(position: vec3f) -> f32 {
    if !HAS_CLOUDS {
        return 1.0;
    }
    return textureSampleLevel(environment, clamped, cloud_uv(position.xz), 0.0).a;
}

fn apply_fog(pixel: Pixel, radiance: vec3f) -> vec3f {
    var fog = water.fog_colour;
    if fog.r < 0.0 {
        // Thin fog makes do with the mean sky, and saves a tap.
        fog = water.sky_irradiance / PI;
        let thick = saturate(50.0 * (0.98 - pixel.fog_transmittance));
        if thick > 0.0 {
            let horizon = safe_normalize(vec3f(-pixel.to_viewer.x, 1e-6, -pixel.to_viewer.z));
            fog = mix(fog, textureSampleLevel(environment, clamped, environment_uv(horizon), 0.0).rgb, thick);
        }
    }
    return mix(fog, radiance, pixel.fog_transmittance);
}

// A colour of a drawn palette, which is greyer and darker when clouds hide the sun.
fn under_sky(colour: vec3f) -> vec3f {
    return mix(colour, dot(colour, LUMA) * vec3f(0.42, 0.85, 1.0), 0.9 * water.gloom);
}
