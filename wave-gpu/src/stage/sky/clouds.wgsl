// Clouds, in metres from a viewer at sea level. Each layer gives its radiance, and in alpha the
// share of what lies behind it that still shows.
//
// Cumulus is a volume whose depth under its own surface is known roughly everywhere. A ray strides
// by that depth through clear air and steps finely only inside, so it needs no jitter or history.

@group(1) @binding(1) var noise: texture_2d<f32>;
@group(1) @binding(2) var billows: texture_3d<f32>;

const EARTH_RADIUS = 6.36e6;
const CLOUD_TILE = 36000.0;
const CUMULUS_BASE = 1200.0;
const CUMULUS_HEIGHT = 1500.0;
const CIRRUS_BASE = 9000.0;
// Where the clouds start at time 0, chosen for a handsome sky.
const FIRST_PLACE = vec2f(4000.0, 9000.0);
// Metres across a tile of large and of small billows. Both divide the clouds' tile.
const BILLOW_TILES = vec2f(2400.0, 600.0);
// How far the billows push the surface for each unit of their noise, in metres.
const BILLOW_DEPTHS = vec2f(620.0, 170.0);
// Per metre, well inside a cloud.
const EXTINCTION = 0.022;
// Past this many metres, haze has hidden the cumulus.
const FARTHEST = 60000.0;
const MOST_STEPS = 96;

// How far a ray goes before it is `height` above the curved sea.
fn range_to(height: f32, rise: f32) -> f32 {
    return 2.0 * height / (rise + sqrt(rise * rise + 2.0 * height / EARTH_RADIUS));
}

// Metres inside a smooth heap that narrows upwards; negative outside it. `p.y` is from the base.
fn heap(p: vec3f, threshold: f32) -> f32 {
    let patches = textureSampleLevel(noise, tiled, p.xz / CLOUD_TILE, 0.0).r;
    let up = max(p.y, 0.0);
    return min(3000.0 * (patches - threshold), 900.0) - up * (0.25 + 0.55 * up / CUMULUS_HEIGHT);
}

fn billow(p: vec3f, tile: f32) -> f32 {
    return textureSampleLevel(billows, tiled, p / tile, 0.0).r;
}

// Metres inside the cloud, given how far inside its heap. Vapour condenses at one height, so the
// base is nearly flat, until a closed deck sags into rolls.
fn carve(p: vec3f, in_heap: f32, fineness: f32) -> f32 {
    var swelling = BILLOW_DEPTHS.x * billow(p, BILLOW_TILES.x);
    if fineness > 0.0 && in_heap + swelling > -0.3 * BILLOW_DEPTHS.y {
        swelling += fineness * BILLOW_DEPTHS.y * billow(p.zxy, BILLOW_TILES.y);
    }
    let overcast = globals.sky.overcast;
    let above_base = p.y + mix(0.25, 0.7, overcast) * swelling + 0.3 * overcast * (in_heap - 500.0);
    return min(in_heap + swelling, above_base);
}

fn density(inside: f32, softness: f32) -> f32 {
    return saturate(inside / softness);
}

// Optical depth towards the sun, from three samples of growing reach.
fn shading(p: vec3f, threshold: f32, fineness: f32) -> f32 {
    let sun = globals.sky.sun_direction;
    let near = p + 60.0 * sun;
    let middle = p + 220.0 * sun;
    let far = p + 600.0 * sun;
    return EXTINCTION * (110.0 * density(carve(near, heap(near, threshold), fineness) + 15.0, 110.0)
        + 240.0 * density(carve(middle, heap(middle, threshold), 0.0) + 30.0, 200.0)
        + 400.0 * density(heap(far, threshold) + 50.0, 400.0));
}

// The underside of a closed deck: bright where it is thin, dark where it hangs low.
fn deck_radiance(p: vec3f, in_heap: f32, depth: f32) -> vec3f {
    let thinness = exp(-max(in_heap, 0.0) / 420.0);
    let hollow = smoothstep(-260.0, 260.0, p.y);
    return globals.sky.deck * (0.3 + 1.2 * thinness + 0.75 * hollow + 0.8 * exp(-0.25 * depth));
}

fn cloud_radiance(p: vec3f, in_heap: f32, depth: f32, lining: f32) -> vec3f {
    let sky = globals.sky;
    let up = saturate(p.y / 700.0);
    var radiance: vec3f;
    if sky.cartoon != 0u {
        let lit = 1.0 - 0.55 * smoothstep(1.8, 3.2, depth) - 0.45 * smoothstep(6.0, 8.0, depth);
        let shade = sky.cloud_ambient * 0.75 + sky.cumulus_sun * vec3f(0.36, 0.36, 0.42);
        radiance = mix(shade, sky.cumulus_sun * 0.9 + sky.cloud_ambient * 0.6, lit);
    } else {
        // Light that has scattered once makes the silver lining. The rest diffuses far deeper.
        let sunlit = lining * exp(-0.8 * depth) + 0.62 * exp(-0.4 * depth) + 0.3 * exp(-0.1 * depth);
        let open = mix(0.55, 1.0, up) + 0.35 * exp(-max(in_heap, 0.0) / 200.0);
        radiance = sky.cumulus_sun * sunlit + sky.cloud_ambient * open * 0.8;
    }
    return mix(radiance, deck_radiance(p, in_heap, depth), sky.overcast);
}

fn cumulus(ray: vec3f, drift: f32, stride: f32, air: vec3f) -> vec4f {
    let sky = globals.sky;
    let cartoon = sky.cartoon != 0u;
    let cosine = dot(ray, sky.sun_direction);
    let lining = 1.1 * phase(cosine, 0.8) + 1.6 * phase(cosine, 0.4);
    // The scene is sunlit until the deck closes, so until then the clouds part round the sun.
    let parting = 0.16 * exp(90.0 * (cosine - 1.0)) * (1.0 - sky.overcast);
    let threshold = mix(0.76, 0.34, sky.cloud_cover) - 0.16 * sky.overcast + parting
        + 0.25 * exp(-30.0 * sky.cloud_cover);
    let fineness = select(1.0, 0.0, cartoon);
    let origin = FIRST_PLACE - vec2f(drift, 0.0);
    let haze = 1.0 / 38000.0 + 0.25 * sky.fog_density;

    var range = range_to(CUMULUS_BASE - mix(60.0, 330.0, sky.overcast), ray.y);
    let end = min(range_to(CUMULUS_BASE + CUMULUS_HEIGHT, ray.y), FARTHEST);
    var radiance = vec3f(0.0);
    var through = 1.0;
    for (var count = 0; count < MOST_STEPS && range < end && through > 0.02; count++) {
        let height = range * (ray.y + range / (2.0 * EARTH_RADIUS)) - CUMULUS_BASE;
        let p = vec3f(origin.x + range * ray.x, height, origin.y + range * ray.z);
        let least = stride * (18.0 + 0.0035 * range);
        let in_heap = heap(p, threshold);
        // No billow reaches further out of its heap than this.
        let clearance = -in_heap - 0.3 * BILLOW_DEPTHS.x;
        if clearance > 60.0 {
            range += max(clearance + 140.0, least);
            continue;
        }
        let inside = carve(p, in_heap, fineness);
        if inside <= 0.0 {
            // Under the base, a shallow ray has far to go before it meets the cloud.
            let slant = select(0.8, 0.5 / (ray.y + 0.12), inside < in_heap - 200.0);
            range += max(-inside * slant, least);
            continue;
        }
        let softness = select(45.0 + 120.0 * sky.overcast, 15.0, cartoon) + 0.6 * least;
        let opacity = 1.0 - exp(-EXTINCTION * select(1.0, 2.5, cartoon) * density(inside, softness) * least);
        let own = cloud_radiance(p, in_heap, shading(p, threshold, fineness), lining);
        let seen = exp(-haze * range) * (1.0 - smoothstep(0.5 * FARTHEST, FARTHEST, range));
        radiance += through * opacity * mix(air, own, seen);
        through *= 1.0 - opacity;
        range += least;
    }
    // Stretches the cut-off of 2% to zero, so that no contour marks where marching stopped.
    let left = saturate((through - 0.02) / 0.98);
    return vec4f(radiance * (1.0 - left) / max(1.0 - through, 1e-4), left);
}

// A thin sheet of ice streaks, which keeps the sun's colour after the cumulus has lost it.
fn cirrus(ray: vec3f, drift: f32) -> vec4f {
    let sky = globals.sky;
    let range = range_to(CIRRUS_BASE, ray.y);
    let uv = (range * ray.xz - vec2f(2.0 * drift, 0.0)) / (2.0 * CLOUD_TILE);
    // Texels shrink towards the horizon with the square of the range.
    let level = max(2.0 * log2(range / 45000.0), 0.0);
    let broad = textureSampleLevel(noise, tiled, vec2f(uv.x + uv.y, uv.y - uv.x) , level);
    let fine = textureSampleLevel(noise, tiled, 3.0 * vec2f(uv.x + uv.y, uv.y - uv.x), level + 1.0);
    let streaks = 0.6 * broad.g + 0.25 * fine.g + 0.1 * fine.a + 0.45 * (broad.b - 0.5);
    let amount = smoothstep(0.0, 0.3, sky.cloud_cover) * (1.0 - sky.overcast);
    let opacity = 0.3 * amount * smoothstep(0.48, 0.8, streaks) * smoothstep(0.02, 0.2, ray.y);
    let glow = 0.6 + 2.0 * phase(dot(ray, sky.sun_direction), 0.6);
    return vec4f((sky.cirrus_sun * glow + sky.cloud_ambient) * opacity, 1.0 - opacity);
}
