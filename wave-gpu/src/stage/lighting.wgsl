// Lights opaque surfaces by the sun, its shadows, lamps and the sky, and fogs them.

#import gpu/math.wgsl
#import host/lights.wgsl
#import common.wgsl
#import sky/cloud_cover.wgsl
#import surface.wgsl
#import materials
#binding panorama, shadow_maps, shadow_sampler, wrapped_across

// The share of daylight that the sea sends back up, without its mirror image of the sky.
const SEA_ALBEDO = vec3f(0.05, 0.10, 0.13);
// The panorama's level whose texels are about 22 degrees wide.
const DIFFUSE_LEVEL = 6.0;
// Keeps a glint within what bloom can spread without flashing.
const BRIGHTEST_GLINT = 12.0;

fn sky_radiance(direction: vec3f, level: f32) -> vec3f {
    return textureSampleLevel(panorama, wrapped_across, panorama_uv(direction), level).rgb;
}

fn sea_radiance() -> vec3f {
    let sky = globals.sky;
    let irradiance = sky.sky_irradiance + sky.sun_irradiance * saturate(sky.sun_direction.y);
    return SEA_ALBEDO * irradiance / PI;
}

// Four bilinear comparisons, placed and weighted to make a tent three texels wide (Castano, 2013).
fn filtered(layer: u32, clip: vec3f) -> f32 {
    let size = vec2f(textureDimensions(shadow_maps));
    let place = (clip.xy * vec2f(0.5, -0.5) + 0.5) * size + 0.5;
    let within = fract(place);
    let weights = vec4f(3.0 - 2.0 * within, 1.0 + 2.0 * within);
    let taps = ((floor(place) - 0.5).xyxy + vec4f(2.0 - within, within) / weights + vec4f(-1.0, -1.0, 1.0, 1.0)) / size.xyxy;
    let lit = vec4f(
        textureSampleCompareLevel(shadow_maps, shadow_sampler, taps.xy, layer, clip.z),
        textureSampleCompareLevel(shadow_maps, shadow_sampler, taps.zy, layer, clip.z),
        textureSampleCompareLevel(shadow_maps, shadow_sampler, taps.xw, layer, clip.z),
        textureSampleCompareLevel(shadow_maps, shadow_sampler, taps.zw, layer, clip.z),
    );
    return dot(lit, weights.xzxz * weights.yyww) / 16.0;
}

// The light in one map, and how far it is trusted, which falls to nothing at its edge.
fn cascade(index: u32, position: vec3f, normal: vec3f) -> vec2f {
    // Lifts the point clear of its own surface over the whole width of the filter.
    let lifted = position + normal * (2.0 * globals.shadow_texels[index]);
    let clip = (globals.to_shadows[index] * vec4f(lifted, 1.0)).xyz;
    let trust = saturate(12.0 * (0.995 - max(abs(clip.x), abs(clip.y))));
    if trust == 0.0 || clip.z > 1.0 {
        return vec2f(0.0);
    }
    return vec2f(filtered(index, clip), 1.0) * trust;
}

fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    var lit = vec2f(0.0);
    for (var index = 0u; index < globals.shadow_count && lit.y < 1.0; index++) {
        lit += (1.0 - lit.y) * cascade(index, position, normal);
    }
    return lit.x + 1.0 - lit.y;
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

fn physical(surface: Surface, to_viewer: vec3f, lit: vec3f) -> vec3f {
    let normal = surface.normal;
    let to_sun = globals.sky.sun_direction;
    // Any smoother, and a highlight would be smaller than the sun.
    let roughness = max(surface.roughness, 0.08);
    let head_on = mix(vec3f(0.04), surface.colour, surface.metallic);
    let body = surface.colour * (1.0 - surface.metallic);

    let halfway = (to_sun + to_viewer) / max(length(to_sun + to_viewer), 1e-4);
    let light_half = dot(to_sun, halfway);
    let highlight = glint(saturate(dot(normal, halfway)), light_half, roughness);
    let facing = dot(normal, to_sun);
    let sheen = fresnel(head_on, 1.0 - 0.85 * roughness, light_half) * (highlight * saturate(facing) * (1.0 - surface.translucency));
    // Leaves pass light round and through, the more so towards the eye.
    let through = saturate(0.6 * facing + 0.4) + 0.5 * pow(saturate(-dot(to_sun, to_viewer)), 3.0);
    let direct = globals.sky.sun_irradiance * lit * (body / PI * mix(saturate(facing), through, surface.translucency) + sheen);

    let ray = reflect(-to_viewer, normal);
    let sky = sky_radiance(ray, DIFFUSE_LEVEL * sqrt(roughness));
    let mirrored = mix(sea_radiance() + 0.2 * sky, sky, smoothstep(-roughness, roughness, ray.y));
    // A crown's normal is no leaf's, so it has no sheen at its rim.
    let reflectance = fresnel(head_on, 1.0 - roughness, dot(normal, to_viewer)) * f32(surface.translucency == 0.0);
    return direct + surface.openness * (body * ambient(normal) * (1.0 - reflectance) + mirrored * reflectance);
}

// Shade, half light and full light, with a rim of sky along the silhouette.
fn banded(surface: Surface, to_viewer: vec3f, lit: vec3f) -> vec3f {
    let facing = dot(surface.normal, globals.sky.sun_direction) + 0.25 * surface.translucency;
    let bands = 0.6 * smoothstep(0.02, 0.07, facing) + 0.25 * smoothstep(0.42, 0.47, facing);
    let sun = globals.sky.sun_irradiance / PI * bands * lit;
    let rim = smoothstep(0.7, 0.76, 1.0 - dot(surface.normal, to_viewer));
    // The sky's full blue would turn sand grey and red black.
    let skylight = greyed(globals.sky.sky_irradiance, 0.5);
    let sky = skylight / PI * (0.85 + 0.15 * surface.normal.y + 0.25 * rim);
    return surface.colour * (sun + sky);
}

// Diffuse light from the point and spot lights.
fn lamplit(surface: Surface) -> vec3f {
    var sum = vec3f(0.0);
    for (var index = 0u; index < globals.lights.count; index++) {
        let ray = incident(globals.lights.all[index], surface.position);
        sum += ray.irradiance * mix(saturate(dot(surface.normal, ray.to_light)), 0.5, surface.translucency);
    }
    // A cartoon's exposure does not rise at night, so its lamps are brighter.
    return surface.colour * sum * select(1.0 / PI, 3.0, globals.banded != 0u);
}

fn shade(dry: Surface, soak: TrochoidSoak) -> vec4f {
    var surface = dry;
    surface.colour = trochoid_wet_colour(soak, dry.colour);
    surface.roughness = trochoid_wet_roughness(soak, dry.roughness);
    // A film of water fills the bumps.
    surface.normal = normalize(mix(dry.normal, dry.face, 0.75 * soak.film) + 1e-9);

    let offset = globals.viewer - surface.position;
    let range = max(length(offset), 1e-6);
    let to_viewer = offset / range;
    let is_banded = globals.banded != 0u;
    let shadow = sunlit(surface.position, normalize(mix(surface.face, 2.0 * globals.sky.sun_direction, surface.translucency) + 1e-9));
    let lit = trochoid_caustics(soak, surface.position, surface.face, select(shadow, smoothstep(0.3, 0.7, shadow), is_banded) * cloud_shadow(surface.position.xz));
    var radiance: vec3f;
    if is_banded {
        radiance = banded(surface, to_viewer, lit);
    } else {
        radiance = physical(surface, to_viewer, lit);
    }
    let fog = sky_radiance(vec3f(-to_viewer.x, 0.0, -to_viewer.z), 0.0);
    return vec4f(mix(fog, radiance + lamplit(surface) + surface.emission, exp(-globals.sky.fog_density * range)), 1.0);
}
