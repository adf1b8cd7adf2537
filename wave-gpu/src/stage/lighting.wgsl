// Lights opaque surfaces by the sun, its shadow and the sky, and fogs them.

@group(1) @binding(0) var panorama: texture_2d<f32>;
@group(1) @binding(1) var shadow_map: texture_depth_2d;
@group(1) @binding(2) var noise: texture_2d<f32>;

// The share of daylight that the sea sends back up, without its mirror image of the sky.
const SEA_ALBEDO = vec3f(0.05, 0.10, 0.13);
// The panorama's level whose texels are about 22 degrees wide.
const DIFFUSE_LEVEL = 6.0;
// Keeps a glint within what bloom can spread without flashing.
const BRIGHTEST_GLINT = 12.0;

struct Surface {
    position: vec3f,
    normal: vec3f,
    colour: vec3f,
    roughness: f32,
    metallic: f32,
}

fn sky_radiance(direction: vec3f, level: f32) -> vec3f {
    // The nudge keeps atan2 defined straight up.
    let u = atan2(direction.z, direction.x + 1e-12) / (2.0 * PI) + 0.5;
    let v = acos(clamp(direction.y, -1.0, 1.0)) / PI;
    return textureSampleLevel(panorama, wrapped_across, vec2f(u, v), level).rgb;
}

fn sea_radiance() -> vec3f {
    let sky = globals.sky;
    let irradiance = sky.sky_irradiance + sky.sun_irradiance * saturate(sky.sun_direction.y);
    return SEA_ALBEDO * irradiance / PI;
}

// Nine bilinear comparisons make a smooth edge four texels wide.
fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    // Lifts the point clear of its own surface over the whole width of the filter.
    let lifted = position + normal * (2.2 * globals.shadow_texel);
    let clip = (globals.to_shadow * vec4f(lifted, 1.0)).xyz;
    if any(abs(clip.xy) > vec2f(1.0)) || clip.z > 1.0 {
        return 1.0;
    }
    let uv = clip.xy * vec2f(0.5, -0.5) + 0.5;
    let texel = 1.0 / vec2f(textureDimensions(shadow_map));
    var lit = 0.0;
    for (var y = -1.0; y <= 1.0; y += 1.0) {
        for (var x = -1.0; x <= 1.0; x += 1.0) {
            let place = uv + vec2f(x, y) * texel;
            lit += textureSampleCompareLevel(shadow_map, compared, place, clip.z);
        }
    }
    return lit / 9.0;
}

// Radiance of a white matt surface out of the sun.
fn ambient(normal: vec3f) -> vec3f {
    let sideways = sky_radiance(normalize(vec3f(normal.x, 0.4, normal.z)), DIFFUSE_LEVEL);
    let above = mix(sideways, globals.sky.sky_irradiance / PI, saturate(normal.y));
    // At a glancing angle the sea mirrors about a third of the low sky.
    return mix(sea_radiance() + 0.3 * sideways, above, 0.5 + 0.5 * normal.y);
}

// GGX with Kelemen's visibility term, without Fresnel.
fn glint(normal_half: f32, light_half: f32, roughness: f32) -> f32 {
    let alpha = roughness * roughness;
    let spread = alpha / (1.0 + normal_half * normal_half * (alpha * alpha - 1.0));
    return min(spread * spread / (4.0 * PI * max(light_half * light_half, 0.01)), BRIGHTEST_GLINT);
}

fn fresnel(head_on: vec3f, glancing: f32, cosine: f32) -> vec3f {
    return mix(head_on, max(head_on, vec3f(glancing)), pow(1.0 - saturate(cosine), 5.0));
}

fn physical(surface: Surface, to_viewer: vec3f, lit: f32) -> vec3f {
    let normal = surface.normal;
    let to_sun = globals.sky.sun_direction;
    // Any smoother, and a highlight would be smaller than the sun.
    let roughness = max(surface.roughness, 0.08);
    let head_on = mix(vec3f(0.04), surface.colour, surface.metallic);
    let matt = surface.colour * (1.0 - surface.metallic);

    let halfway = (to_sun + to_viewer) / max(length(to_sun + to_viewer), 1e-4);
    let light_half = dot(to_sun, halfway);
    let highlight = glint(saturate(dot(normal, halfway)), light_half, roughness);
    let sun = globals.sky.sun_irradiance * saturate(dot(normal, to_sun)) * lit;
    let sheen = fresnel(head_on, 1.0 - 0.85 * roughness, light_half);
    let direct = sun * (matt / PI + highlight * sheen);

    let ray = reflect(-to_viewer, normal);
    let sky = sky_radiance(ray, DIFFUSE_LEVEL * sqrt(roughness));
    let mirrored = mix(sea_radiance() + 0.2 * sky, sky, smoothstep(-roughness, roughness, ray.y));
    let reflectance = fresnel(head_on, 1.0 - roughness, dot(normal, to_viewer));
    return direct + matt * ambient(normal) * (1.0 - reflectance) + mirrored * reflectance;
}

// Shade, half light and full light, with a rim of sky along the silhouette.
fn banded(surface: Surface, to_viewer: vec3f, lit: f32) -> vec3f {
    let facing = dot(surface.normal, globals.sky.sun_direction);
    let bands = 0.6 * smoothstep(0.02, 0.07, facing) + 0.25 * smoothstep(0.42, 0.47, facing);
    let sun = globals.sky.sun_irradiance / PI * bands * smoothstep(0.3, 0.7, lit);
    let rim = smoothstep(0.7, 0.76, 1.0 - dot(surface.normal, to_viewer));
    // The sky's full blue would turn sand grey and red black.
    let skylight = greyed(globals.sky.sky_irradiance, 0.5);
    let sky = skylight / PI * (0.85 + 0.15 * surface.normal.y + 0.25 * rim);
    return surface.colour * (sun + sky);
}

fn shade(surface: Surface, emission: vec3f) -> vec4f {
    let offset = globals.viewer - surface.position;
    let range = max(length(offset), 1e-6);
    let to_viewer = offset / range;
    let lit = sunlit(surface.position, surface.normal);
    var radiance: vec3f;
    if globals.banded != 0u {
        radiance = banded(surface, to_viewer, lit);
    } else {
        radiance = physical(surface, to_viewer, lit);
    }
    let fog = sky_radiance(vec3f(-to_viewer.x, 0.0, -to_viewer.z), 0.0);
    return vec4f(mix(fog, radiance + emission, exp(-globals.sky.fog_density * range)), 1.0);
}
