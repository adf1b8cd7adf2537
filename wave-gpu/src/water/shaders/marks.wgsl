// Draws what objects leave on the water. Slope along x and z and foam are summed in red, green and
// blue, and alpha keeps the greatest nearness to a waterline.

const GRAVITY = 9.80665;
// Kelvin's wedge, as its width over its length.
const WEDGE = 0.35355;

struct Splat {
    @location(0) front: vec4f,
    @location(1) back: vec4f,
    @location(2) front_values: vec4f,
    @location(3) back_values: vec4f,
    @location(4) shared_values: vec4f,
}

struct Spot {
    @builtin(position) clip: vec4f,
    // Metres ahead of the splat's middle, and to its side.
    @location(0) place: vec2f,
    @location(1) heading: vec2f,
    @location(2) values: vec4f,
    @location(3) @interpolate(flat) shared_values: vec4f,
    @location(4) @interpolate(flat) texel: f32,
}

@vertex
fn place_splat(splat: Splat, @builtin(vertex_index) index: u32) -> Spot {
    let is_back = index >= 2u;
    let edge = select(splat.front, splat.back, is_back);
    let sense = vec2f(select(1.0, -1.0, is_back), f32(index & 1u) * 2.0 - 1.0);
    let across = edge.zw - edge.xy;
    let along = 0.25 * length(splat.front.xy + splat.front.zw - splat.back.xy - splat.back.zw);
    let level = water.mark_places[u32(splat.shared_values.w) % u32(MARK_LEVELS)];
    let clip = (select(edge.xy, edge.zw, sense.y > 0.0) - level.xy) * level.z;
    return Spot(
        vec4f(clip.x, -clip.y, 0.0, 1.0),
        sense * vec2f(along, 0.5 * length(across)),
        normalize(vec2f(across.y, -across.x)),
        select(splat.front_values, splat.back_values, is_back),
        splat.shared_values,
        2.0 / (level.z * MARK_SIZE),
    );
}

fn bell(x: f32) -> f32 {
    return exp(-x * x);
}

// How much of a wave with this wave number the level can hold.
fn resolved(k: f32, texel: f32) -> f32 {
    return saturate(2.2 - 0.9 * k * texel);
}

// Kelvin's pattern, by stationary phase: waves that follow the bow, and waves that fan out from it.
// Gives slope ahead and outward, and foam.
fn wake(spot: Spot) -> vec3f {
    let behind = spot.values.x;
    let half = spot.shared_values.xy;
    let k = GRAVITY / (spot.shared_values.z * spot.shared_values.z);
    let out = abs(spot.place.y);
    let apex = 0.2 + 1.6 * half.y * min(0.3 + behind / half.x, 1.0);
    let ratio = max(out / (behind + apex), 0.01);
    let root = sqrt(max(1.0 - 8.0 * ratio * ratio, 0.0));
    let tangents = vec2f(1.0 - root, 1.0 + root) / (4.0 * ratio);
    let secants = sqrt(1.0 + tangents * tangents);
    let phases = (spot.values.y + k * apex) * (1.0 - ratio * tangents) * secants;
    // A hull raises little that is far longer than itself, or far shorter than its beam.
    let numbers = k * secants * secants;
    let sizes = vec2f(0.45 * resolved(numbers.x, spot.texel), resolved(numbers.y, spot.texel))
        * saturate(1.2 * numbers * half.x) / (1.0 + numbers * numbers * (0.012 * half.y * half.y));
    let swings = sizes * sin(phases + vec2f(0.8, -0.8)) / secants;
    let edge = max(out - WEDGE * (behind + apex), 0.0) / (0.25 + 0.3 * half.y + 0.045 * behind);
    let life = saturate(1.0 - spot.values.z);
    let fading = spot.values.w * bell(edge) * saturate(behind / half.x) * sqrt(life / (1.0 + 0.12 * behind / half.x));
    let slope = 0.3 * fading * vec2f(swings.x + swings.y, dot(swings, tangents));

    // White water: the wash from the stern, which spreads and hollows, and the bow's breaking wave.
    let astern = behind / half.x - 1.6;
    let spread = out / (half.y * (0.75 + 0.32 * sqrt(max(astern, 0.0))));
    let wash = saturate(2.0 * astern + 1.0) * bell(spread * spread) * (1.0 - 0.45 * bell(2.0 * spread) * saturate(0.4 * astern));
    let breaking = bell((out - 0.93 * WEDGE * (behind + apex)) / (0.2 * half.y + 0.035 * behind + 0.5 * spot.texel));
    let bow = breaking * saturate(4.0 * behind / half.x) * exp(-0.3 * behind / half.x) * spot.values.w;
    return vec3f(slope, sqrt(spot.values.w * life) * max(wash * (0.6 + 0.5 * exp(-0.3 * astern)), 0.85 * bow));
}

// The waves of a splash, of which the longer run ahead (Cauchy and Poisson). Gives slope and foam.
fn ring(spot: Spot) -> vec2f {
    let age = spot.values.x;
    let radius = spot.values.y;
    let range = length(spot.place);
    let gone = max(range - 0.8 * radius, 1e-3);
    let phase = 0.25 * GRAVITY * age * age / gone;
    let k = max(phase / gone, 1e-6);
    let size = bell(log(k * spot.values.z / TAU) / 1.15) * resolved(k, spot.texel) * sqrt(radius / (radius + 0.5 * gone));
    let patch_of_foam = range / (radius * (1.5 + 0.9 * sqrt(age)));
    let foam = bell(patch_of_foam * patch_of_foam) * exp(-0.6 * age) * (1.0 - 0.6 * bell(1.6 * patch_of_foam) * saturate(age));
    return spot.values.w * vec2f(0.5 * size * cos(phase), 1.3 * foam);
}

// Ripples that spread from a rounded rectangle.
fn bobbing(spot: Spot) -> vec2f {
    let rounding = min(spot.values.x, spot.values.y);
    let offset = spot.place - clamp(spot.place, rounding - spot.values.xy, spot.values.xy - rounding);
    let range = max(length(offset), 1e-4);
    let left = saturate(1.0 - (range - rounding) / spot.values.z);
    // Two trains, 0.5 m and 0.8 m long, at their true speeds.
    let k = vec2f(12.6, 7.9);
    let swings = sin(k * range - TAU * fract(water.clock * vec2f(1061.0, 840.0) / 600.0));
    return offset / range * (0.08 * spot.values.w * left * dot(swings, vec2f(resolved(k.x, spot.texel), resolved(k.y, spot.texel))));
}

@fragment
fn mark(spot: Spot) -> @location(0) vec4f {
    var marks = vec4f(0.0);
    switch u32(spot.shared_values.w) / u32(MARK_LEVELS) {
        case 0u: {
            marks.a = water.mark_reach - spot.values.y * length(vec2f(max(abs(spot.place.x) - spot.values.x, 0.0), spot.place.y));
        }
        case 1u: {
            marks = vec4f(wake(spot), 0.0);
            marks.g *= sign(spot.place.y);
        }
        case 2u: {
            let ring = ring(spot);
            marks = vec4f(spot.place * (ring.x / max(length(spot.place), 1e-4)), ring.y, 0.0);
        }
        default: {
            marks = vec4f(bobbing(spot), 0.0, 0.0);
        }
    }
    let slope = marks.r * spot.heading + marks.g * vec2f(-spot.heading.y, spot.heading.x);
    return vec4f(slope * water.wake_ripples, marks.b * water.trails, marks.a);
}
