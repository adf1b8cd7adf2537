// Where there is cumulus, and the shadows that it casts.

#import gpu/texel.wgsl
#import common.wgsl
#binding noise, tiled

const CLOUD_TILE = 36000.0;
const CUMULUS_BASE = 1200.0;
// Where the clouds start at time 0, chosen for a handsome sky.
const FIRST_PLACE = vec2f(2000.0, 9000.0);
// The clouds part round the sun, so their shadows begin only this many metres from the eye.
const CLEARING = 350.0;

// How high the noise must be for cloud to form.
fn cover_threshold() -> f32 {
    let sky = globals.sky;
    let last_wisps = 0.25 * exp(-30.0 * sky.cloud_cover);
    return mix(0.74, 0.35, sky.cloud_cover) - 0.16 * sky.overcast + last_wisps;
}

// The share of direct light that reaches a point, from its x and z less the eye's.
fn cloud_shadow(offset: vec2f) -> f32 {
    let sky = globals.sky;
    let strength = sky.cloud_shadows * saturate(length(offset) / CLEARING - 1.0);
    if strength == 0.0 {
        return 1.0;
    }
    let slant = sky.sun_direction.xz * (CUMULUS_BASE / max(sky.sun_direction.y, 0.2));
    let place = FIRST_PLACE - vec2f(sky.drift, 0.0) + sky.cloud_origin + offset + slant;
    let patches = textureSampleLevel(noise, tiled, place / CLOUD_TILE, 0.0).r;
    return 1.0 - strength * smoothstep(-0.02, 0.05, patches - cover_threshold());
}

// One tile of the shadows, with the eye in its middle.
fn paint_cloud_map(texel: Texel) -> vec4f {
    return vec4f(cloud_shadow((texel.uv - 0.5) * CLOUD_TILE));
}
