// Rippled sand, for the ground and the terrain.

#import gpu/math.wgsl
#binding tiled

// Every pattern repeats within this many metres, so the eye's place in them stays small.
const PERIOD = 512.0;
// Whole ripples in a period along x and z, which makes them about 45 cm long.
const RIPPLES = vec2f(1000.0, 540.0);

// A point of the ground, as patterns read it.
struct Spot {
    // In metres.
    place: vec2f,
    footprint: f32,
}

// `tiles` is how many times a texture repeats in the period.
fn read_tiles(picture: texture_2d<f32>, spot: Spot, tiles: f32) -> vec4f {
    let per_metre = tiles / PERIOD;
    let level = log2(max(spot.footprint * per_metre * f32(textureDimensions(picture).x), 1.0));
    return textureSampleLevel(picture, tiled, spot.place * per_metre, level);
}

// The same spot in axes at an odd angle, in which the period still holds. Patterns are five times finer.
fn turned(spot: Spot) -> Spot {
    return Spot(spot.place.x * vec2f(4.0, -3.0) + spot.place.y * vec2f(3.0, 4.0), 5.0 * spot.footprint);
}

// The ripples' slope, and their height from -1 to 1. Noise bends them until they fork, and they
// fade before they can alias.
fn sand_ripples(spot: Spot, broad: vec4f, middling: vec4f) -> vec3f {
    let phase = 2.0 * PI * (dot(spot.place / PERIOD, RIPPLES) + 3.2 * middling.b + 14.0 * broad.b);
    let strength = (1.0 - smoothstep(0.03, 0.12, spot.footprint)) * smoothstep(0.25, 0.6, middling.r);
    return strength * vec3f(0.22 * (cos(phase) + 0.3 * sin(2.0 * phase)) * normalize(RIPPLES), sin(phase));
}
