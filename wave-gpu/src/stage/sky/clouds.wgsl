// Clouds, in metres from a viewer at sea level. Each layer gives its radiance, and in alpha the
// share of what lies behind it that still shows.
//
// Cumulus is a volume whose depth under its own surface is known roughly everywhere. A ray strides
// by that depth through clear air and steps finely only inside, so it needs no jitter or history.

#import gpu/math.wgsl
#import common.wgsl
#import sky/cloud_cover.wgsl
#binding billows, noise, tiled

const EARTH_RADIUS = 6.36e6;
const CUMULUS_HEIGHT = 1500.0;
const CIRRUS_BASE = 9000.0;
// Metres across a tile of large, small and tiny billows. Each divides the clouds' tile.
const BILLOW_TILES = vec3f(2400.0, 720.0, 225.0);
// How far the billows push the surface for each unit of their noise, in metres.
const BILLOW_DEPTHS = vec3f(520.0, 220.0, 95.0);
// No billow reaches further out of its heap than this, in metres.
const FURTHEST_BILLOW = 220.0;
// Depth falls away this much faster outside a heap, where billows would break off as blobs.
const STEEPENING = 1.6;
// Per metre, well inside a cloud.
const EXTINCTION = 0.022;
// Past this many metres, haze has hidden the cumulus.
const FARTHEST = 60000.0;
// Steps inside cloud along a ray, and strides across one gap between clouds.
const MOST_STEPS = 48;
const MOST_STRIDES = 100;

// Henyey and Greenstein's phase function, per steradian.
fn phase(cosine: f32, forwardness: f32) -> f32 {
    let spread = 1.0 + forwardness * (forwardness - 2.0 * cosine);
    return (1.0 - forwardness * forwardness) / (4.0 * PI * spread * sqrt(spread));
}

// How far a ray goes before it is `height` above the curved sea.
fn range_to(height: f32, rise: f32) -> f32 {
    return 2.0 * height / (rise + sqrt(rise * rise + 2.0 * height / EARTH_RADIUS));
}

// Metres inside a smooth heap that narrows upwards; negative outside it. `p.y` is from the base.
fn heap(p: vec3f, threshold: f32) -> f32 {
    let patches = textureSampleLevel(noise, tiled, p.xz / CLOUD_TILE, 0.0).r;
    let up = max(p.y, 0.0);
    return min(3000.0 * (patches - threshold), 1000.0) - up * (0.4 + 0.45 * up / CUMULUS_HEIGHT);
}

fn billow(p: vec3f, tile: f32) -> f32 {
    return textureSampleLevel(billows, tiled, p / tile, 0.0).r;
}

// Metres inside the cloud, given how far inside its heap. `fineness` weighs the small and the tiny
// billows. Vapour condenses at one height, so the base is nearly flat until a closed deck sags.
fn carve(p: vec3f, in_heap: f32, fineness: vec2f) -> f32 {
    var swelling = BILLOW_DEPTHS.x * billow(p, BILLOW_TILES.x);
    swelling += (STEEPENING - 1.0) * min(in_heap, 0.0);
    if fineness.x > 0.0 && in_heap + swelling > -0.35 * BILLOW_DEPTHS.y {
        swelling += fineness.x * BILLOW_DEPTHS.y * billow(p.zxy, BILLOW_TILES.y);
        if fineness.y > 0.0 {
            swelling += fineness.y * BILLOW_DEPTHS.z * billow(p.yzx, BILLOW_TILES.z);
        }
    }
    let overcast = globals.sky.overcast;
    let sag = 0.45 * overcast * (in_heap - 500.0);
    let above_base = p.y + mix(0.3, 0.55, overcast) * swelling + sag;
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
    // A low sun crosses a cloud lengthways, through much more of it.
    let beyond = mix(1300.0, 400.0, saturate(2.5 * sun.y));
    let in_near = carve(near, heap(near, threshold), vec2f(fineness, 0.0));
    return EXTINCTION * (110.0 * density(in_near + 15.0, 110.0)
        + 240.0 * density(carve(middle, heap(middle, threshold), vec2f(0.0)) + 30.0, 200.0)
        + beyond * density(heap(far, threshold) + 50.0, 400.0));
}

// The underside of a closed deck: bright where it is thin, dark where it hangs low.
fn deck_radiance(p: vec3f, in_heap: f32, depth: f32) -> vec3f {
    let thinness = exp(-max(in_heap, 0.0) / 330.0);
    let hollow = smoothstep(-330.0, 260.0, p.y);
    let sunward = exp(-0.25 * depth);
    return globals.sky.deck * (0.3 + 1.7 * thinness + 0.8 * hollow * hollow + 0.9 * sunward);
}

fn cloud_radiance(p: vec3f, in_heap: f32, depth: f32, lining: f32) -> vec3f {
    let sky = globals.sky;
    let up = saturate(p.y / 700.0);
    var radiance: vec3f;
    // Light from above leaks down the creases between billows, and the bulges hang dark.
    var creases = 1.0;
    if sky.cartoon != 0u {
        let lit = 1.0 - 0.55 * smoothstep(1.8, 3.2, depth) - 0.45 * smoothstep(6.0, 8.0, depth);
        let shade = sky.cloud_ambient * 0.75 + sky.cumulus_sun * vec3f(0.36, 0.36, 0.42);
        radiance = mix(shade, sky.cumulus_sun * 0.9 + sky.cloud_ambient * 0.6, lit);
    } else {
        // Light that has scattered once makes the silver lining. The rest diffuses far deeper.
        let bulge = billow(p.zxy, BILLOW_TILES.y) + 0.8 * billow(p, BILLOW_TILES.x);
        creases -= 0.85 * bulge * (1.0 - up);
        let diffused = 0.62 * exp(-0.33 * depth) + 0.36 * exp(-0.13 * depth) * creases;
        let sunlit = lining * exp(-0.7 * depth) + diffused;
        let open = mix(0.7, 1.0, up) + 0.4 * exp(-max(in_heap, 0.0) / 200.0);
        // Light from the sky reaches the inside greyed, by way of the sea and other clouds.
        let ambient = greyed(sky.cloud_ambient, 0.2);
        radiance = sky.cumulus_sun * sunlit + ambient * open * 0.8 * creases;
    }
    return mix(radiance, deck_radiance(p, in_heap, depth) * creases, sky.overcast);
}

// How high the noise must be for cloud to form, on a ray at this cosine from the sun.
fn cloud_threshold(cosine: f32) -> f32 {
    let sky = globals.sky;
    // The scene is sunlit until the deck closes, so until then the clouds part round the sun.
    // A low sun shines under most of them anyway.
    let needed = mix(0.1, 0.26, saturate(4.0 * sky.sun_direction.y)) * (1.0 - sky.overcast);
    return cover_threshold() + sky.parting * needed * exp(40.0 * (cosine - 1.0));
}

// Metres that a ray can go from a point `outside` metres clear of the cloud.
fn safe_stride(outside: f32, in_heap: f32, rise: f32) -> f32 {
    // Under a flat base, a shallow ray has further to go than the gap.
    let under_base = smoothstep(150.0, 450.0, outside + min(in_heap, STEEPENING * in_heap));
    return outside * mix(0.5, 0.5 / (rise + 0.25), under_base);
}

// What stays the same along a ray.
struct March {
    ray: vec3f,
    origin: vec2f,
    threshold: f32,
    // Multiplies the length of each step.
    stride: f32,
    end: f32,
}

// A point on a ray.
struct Probe {
    range: f32,
    p: vec3f,
    // The length of a step inside cloud, which grows with the size of a pixel.
    step: f32,
    threshold: f32,
    fineness: vec2f,
    in_heap: f32,
    inside: f32,
}

fn probe(march: March, range: f32) -> Probe {
    let height = range * (march.ray.y + range / (2.0 * EARTH_RADIUS)) - CUMULUS_BASE;
    let place = march.origin + range * march.ray.xz;
    let p = vec3f(place.x, height, place.y);
    let step = march.stride * (20.0 + 0.003 * range);
    // Fewer clouds far off, where they would pile into a wall, and overhead, where they loom.
    let thinning = 0.13 * smoothstep(6000.0, 45000.0, range) + 0.09 * exp(-range / 3500.0);
    let threshold = march.threshold + thinning * (1.0 - globals.sky.overcast);
    // Billows fade before they are smaller than a step.
    let unresolved = smoothstep(vec2f(60.0, 30.0), vec2f(190.0, 65.0), vec2f(step));
    let fineness = (1.0 - unresolved) * f32(globals.sky.cartoon == 0u);
    let in_heap = heap(p, threshold);
    var inside = STEEPENING * in_heap;
    if in_heap > -FURTHEST_BILLOW {
        inside = carve(p, in_heap, fineness);
    }
    return Probe(range, p, step, threshold, fineness, in_heap, inside);
}

// The next point in cloud from `start` on, or one outside it if there is none. Seeking apart from
// shading lets neighbouring pixels shade together.
fn seek(march: March, start: f32) -> Probe {
    var here: Probe;
    var range = start;
    var outside = 0.0;
    var stride = 0.0;
    for (var count = 0; count < MOST_STRIDES && range < march.end; count++) {
        here = probe(march, range);
        if here.inside > 0.0 {
            break;
        }
        outside = -here.inside;
        stride = max(safe_stride(outside, here.in_heap, march.ray.y), here.step);
        range += stride;
    }
    if here.inside > 0.0 && stride > 0.0 {
        // Counting steps from the surface itself keeps them from showing as contours.
        let surface = range - stride * here.inside / (here.inside + outside);
        here = probe(march, surface + 0.4 * here.step);
        here.inside = max(here.inside, 1e-3);
    }
    return here;
}

fn step_opacity(here: Probe) -> f32 {
    let cartoon = globals.sky.cartoon != 0u;
    // Bases are ragged and thin, and rising tops are firm.
    let ragged = mix(130.0, 45.0, saturate(here.p.y / 350.0)) + 110.0 * globals.sky.overcast;
    let softness = select(ragged, 15.0, cartoon) + 0.8 * here.step;
    let extinction = EXTINCTION * select(1.0, 3.0, cartoon);
    return 1.0 - exp(-extinction * density(here.inside, softness) * here.step);
}

// `air` is the clear sky along the ray, into which distant cloud fades.
fn cumulus(ray: vec3f, drift: f32, stride: f32, air: vec3f) -> vec4f {
    let cosine = dot(ray, globals.sky.sun_direction);
    let lining = 0.7 * phase(cosine, 0.8) + 1.6 * phase(cosine, 0.4);
    let haze = 1.0 / 42000.0 + 0.2 * globals.sky.fog_density;
    let end = min(range_to(CUMULUS_BASE + CUMULUS_HEIGHT, ray.y), FARTHEST);
    let origin = FIRST_PLACE - vec2f(drift, 0.0);
    let march = March(ray, origin, cloud_threshold(cosine), stride, end);

    var range = range_to(CUMULUS_BASE - mix(80.0, 400.0, globals.sky.overcast), ray.y);
    var radiance = vec3f(0.0);
    var through = 1.0;
    for (var count = 0; count < MOST_STEPS && range < end && through > 0.02; count++) {
        let here = seek(march, range);
        if here.inside <= 0.0 {
            break;
        }
        let opacity = step_opacity(here);
        let depth = shading(here.p, here.threshold, here.fineness.x);
        let own = cloud_radiance(here.p, here.in_heap, depth, lining);
        let within_reach = 1.0 - smoothstep(0.5 * FARTHEST, FARTHEST, here.range);
        let seen = exp(-haze * here.range) * within_reach;
        radiance += through * opacity * mix(air, own, seen);
        through *= 1.0 - opacity;
        range = here.range + here.step;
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
    let broad = textureSampleLevel(noise, tiled, vec2f(uv.x + uv.y, uv.y - uv.x), level);
    let fine = textureSampleLevel(noise, tiled, 3.0 * vec2f(uv.x + uv.y, uv.y - uv.x), level + 1.0);
    let streaks = 0.6 * broad.g + 0.25 * fine.g + 0.1 * fine.a + 0.45 * (broad.b - 0.5);
    let visible = (1.0 - sky.overcast) * f32(sky.cartoon == 0u);
    let amount = smoothstep(0.0, 0.3, sky.cloud_cover) * visible;
    let opacity = 0.22 * amount * smoothstep(0.48, 0.8, streaks) * smoothstep(0.02, 0.2, ray.y);
    let glow = 0.6 + 2.0 * phase(dot(ray, sky.sun_direction), 0.6);
    return vec4f((sky.cirrus_sun * glow + sky.cloud_ambient) * opacity, 1.0 - opacity);
}
