// Draws the splats of the wake and contact map. RG: slope along x and z, summed. B: foam, summed.
// A: the contact range minus the distance to a waterline, of which the greatest is kept.

#import gpu/math.wgsl
#import water/common.wgsl
#const WAKE_LEVELS, WAKE_MAP_SIZE

// The tangent of the Kelvin wedge's half angle, 19.47 degrees.
const WEDGE = 0.35355;

struct Splat {
    @location(0) front: vec4f,
    @location(1) back: vec4f,
    @location(2) front_values: vec4f,
    @location(3) back_values: vec4f,
    @location(4) shared_values: vec4f,
}

struct SplatPixel {
    @builtin(position) clip: vec4f,
    // Metres ahead of the splat's centre, and to its side.
    @location(0) offset: vec2f,
    @location(1) heading: vec2f,
    @location(2) values: vec4f,
    @location(3) @interpolate(flat) shared_values: vec4f,
    @location(4) @interpolate(flat) texel: f32,
}

@vertex
fn splat_vertex(splat: Splat, @builtin(vertex_index) index: u32) -> SplatPixel {
    let is_back = index >= 2u;
    let edge = select(splat.front, splat.back, is_back);
    let signs = vec2f(select(1.0, -1.0, is_back), f32(index & 1u) * 2.0 - 1.0);
    let across = edge.zw - edge.xy;
    let along = 0.25 * length(splat.front.xy + splat.front.zw - splat.back.xy - splat.back.zw);
    let level = water.wake_mappings[u32(splat.shared_values.w) % u32(WAKE_LEVELS)];
    let clip = (select(edge.xy, edge.zw, signs.y > 0.0) - level.xy) * level.z;
    return SplatPixel(
        vec4f(clip.x, -clip.y, 0.0, 1.0),
        signs * vec2f(along, 0.5 * length(across)),
        normalize(vec2f(across.y, -across.x)),
        select(splat.front_values, splat.back_values, is_back),
        splat.shared_values,
        2.0 / (level.z * WAKE_MAP_SIZE),
    );
}

fn gaussian(x: f32) -> f32 {
    return exp(-x * x);
}

// How much of a wave with this wave number the level resolves: all at 4.7 texels long, none at 2.6.
fn resolved(k: f32, texel: f32) -> f32 {
    return saturate(2.2 - 0.9 * k * texel);
}

// The Kelvin wake, by stationary phase: transverse waves in x of each pair, and divergent ones in y.
// Returns slope ahead and outward, and foam.
fn wake(pixel: SplatPixel) -> vec3f {
    let behind = pixel.values.x;
    let half = pixel.shared_values.xy;
    let k = GRAVITY / (pixel.shared_values.z * pixel.shared_values.z);
    let out = abs(pixel.offset.y);
    // The wedge starts ahead of the bow, so that it is as wide as the hull by the stern.
    let apex = 0.2 + 1.6 * half.y * min(0.3 + behind / half.x, 1.0);
    let ratio = max(out / (behind + apex), 0.01);
    let root = sqrt(max(1.0 - 8.0 * ratio * ratio, 0.0));
    let tangents = vec2f(1.0 - root, 1.0 + root) / (4.0 * ratio);
    let secants = sqrt(1.0 + tangents * tangents);
    let phases = (pixel.values.y + k * apex) * (1.0 - ratio * tangents) * secants;
    // A hull raises little that is far longer than itself, or far shorter than its beam.
    let wave_numbers = k * secants * secants;
    let sizes = vec2f(0.45 * resolved(wave_numbers.x, pixel.texel), resolved(wave_numbers.y, pixel.texel))
        * saturate(1.2 * wave_numbers * half.x) / (1.0 + wave_numbers * wave_numbers * (0.012 * half.y * half.y));
    let oscillations = sizes * sin(phases + vec2f(0.8, -0.8)) / secants;
    // It fades outside the wedge, with age, and with distance as its energy spreads.
    let edge = max(out - WEDGE * (behind + apex), 0.0) / (0.25 + 0.3 * half.y + 0.045 * behind);
    let life = saturate(1.0 - pixel.values.z);
    let fading = pixel.values.w * gaussian(edge) * saturate(behind / half.x) * sqrt(life / (1.0 + 0.12 * behind / half.x));
    let slope = 0.3 * fading * vec2f(oscillations.x + oscillations.y, dot(oscillations, tangents));

    // White water: the wash from the stern, which spreads and hollows, and the bow's breaking wave.
    let astern = behind / half.x - 1.6;
    let spread = out / (half.y * (0.75 + 0.32 * sqrt(max(astern, 0.0))));
    let wash = saturate(2.0 * astern + 1.0) * gaussian(spread * spread) * (1.0 - 0.45 * gaussian(2.0 * spread) * saturate(0.4 * astern));
    let breaking = gaussian((out - 0.93 * WEDGE * (behind + apex)) / (0.2 * half.y + 0.035 * behind + 0.5 * pixel.texel));
    let bow = breaking * saturate(4.0 * behind / half.x) * exp(-0.3 * behind / half.x) * pixel.values.w;
    return vec3f(slope, sqrt(pixel.values.w * life) * max(wash * (0.6 + 0.5 * exp(-0.3 * astern)), 0.85 * bow));
}

// The white water behind a hull whose waves the surface has. It boils up at the stern, widens, and
// thins from the middle, which leaves a line along each edge.
fn wash(pixel: SplatPixel) -> f32 {
    let half = pixel.shared_values.xy;
    let astern = pixel.values.x / half.x - 2.0;
    let beams = max(astern, 0.0) * half.x / half.y;
    let out = abs(pixel.offset.y) / (half.y * (0.85 + 0.36 * sqrt(max(astern, 0.0))) + 0.5 * pixel.texel);
    // A fast hull's wash ages by the second, and a slow one's by the beam.
    let fresh = exp(-min(0.1 * beams, 4.0 * pixel.values.z));
    let middle = gaussian(out * out * out) * (0.36 + 0.74 * fresh) + 0.22 * gaussian(4.0 * (out - 0.78)) * (1.0 - fresh);
    // Along the hull, its sides drag a band of it.
    let beside = 0.6 * gaussian(2.2 * (out - 1.1)) * saturate(astern + 1.7);
    return sqrt(pixel.values.w * saturate(1.0 - pixel.values.z)) * mix(beside, middle, saturate(4.0 * astern * half.x / half.y + 1.0));
}

// The ring waves of a splash, of which the longer run ahead (Cauchy-Poisson). Returns slope and foam.
fn ring(pixel: SplatPixel) -> vec2f {
    let age = pixel.values.x;
    let radius = pixel.values.y;
    let range = length(pixel.offset);
    let travelled = max(range - 0.8 * radius, 1e-3);
    let phase = 0.25 * GRAVITY * age * age / travelled;
    let k = max(phase / travelled, 1e-6);
    // The spectrum is log-normal about the ring's wavelength, and spreads over a growing circle.
    let size = gaussian(log(k * pixel.values.z / TAU + 1e-20) / 1.15) * resolved(k, pixel.texel) * sqrt(radius / (radius + 0.5 * travelled));
    // The foam patch grows, hollows and fades within a few seconds.
    let patch_of_foam = range / (radius * (1.5 + 0.9 * sqrt(age)));
    let foam = gaussian(patch_of_foam * patch_of_foam) * exp(-0.6 * age) * (1.0 - 0.6 * gaussian(1.6 * patch_of_foam) * saturate(age));
    return pixel.values.w * vec2f(0.5 * size * cos(phase), 1.3 * foam);
}

// Ripples that spread from a rounded rectangle.
fn bobbing(pixel: SplatPixel) -> vec2f {
    let rounding = min(pixel.values.x, pixel.values.y);
    let offset = pixel.offset - clamp(pixel.offset, rounding - pixel.values.xy, pixel.values.xy - rounding);
    let range = max(length(offset), 1e-4);
    let falloff = saturate(1.0 - (range - rounding) / pixel.values.z);
    // Two trains, 0.5 m and 0.8 m long, at their true speeds.
    let k = vec2f(12.6, 7.9);
    let oscillations = sin(k * range - TAU * fract(water.clock * vec2f(1061.0, 840.0) / 600.0));
    return offset / range * (0.08 * pixel.values.w * falloff * dot(oscillations, vec2f(resolved(k.x, pixel.texel), resolved(k.y, pixel.texel))));
}

@fragment
fn shade_splat(pixel: SplatPixel) -> @location(0) vec4f {
    var value = vec4f(0.0);
    switch u32(pixel.shared_values.w) / u32(WAKE_LEVELS) {
        // A segment of a waterline.
        case 0u: {
            value.a = water.contact_range - pixel.values.y * length(vec2f(max(abs(pixel.offset.x) - pixel.values.x, 0.0), pixel.offset.y));
        }
        case 1u: {
            value = vec4f(wake(pixel), 0.0);
            value.g *= sign(pixel.offset.y);
        }
        case 2u: {
            let ring = ring(pixel);
            value = vec4f(pixel.offset * (ring.x / max(length(pixel.offset), 1e-4)), ring.y, 0.0);
        }
        case 3u: {
            value.b = wash(pixel);
        }
        default: {
            value = vec4f(bobbing(pixel), 0.0, 0.0);
        }
    }
    let slope = value.r * pixel.heading + value.g * vec2f(-pixel.heading.y, pixel.heading.x);
    return vec4f(slope * water.wake_ripples, value.b * water.trails, value.a);
}
