// Finds what the ground is made of at a pixel.

#import common.wgsl
#import sand.wgsl
#import terrain/mesh.wgsl
#import materials
#binding clamped, noise, relief, stone

// `TerrainKind`.
const TROPICAL = 0u;
const TEMPERATE = 1u;
const ALPINE = 2u;
const POOL = 3u;

// Light and dark of each material.
struct Palette {
    sand: mat2x3f,
    rock: mat2x3f,
    grass: mat2x3f,
    // Dry grass, and earth.
    straw: vec3f,
    earth: vec3f,
}

// From sRGB, near enough.
fn hex(code: u32) -> vec3f {
    let shown = vec3f((vec3(code) >> vec3(16u, 8u, 0u)) & vec3(255u)) / 255.0;
    return shown * (0.0125 + shown * (0.6822 + 0.3053 * shown));
}

fn pair(light: u32, dark: u32) -> mat2x3f {
    return mat2x3f(hex(light), hex(dark));
}

fn between(ends: mat2x3f, lightness: f32) -> vec3f {
    return mix(ends[1], ends[0], saturate(lightness));
}

// The ground's shape at a point.
struct Form {
    normal: vec3f,
    // Metres to the waterline, negative on land.
    shore: f32,
    // From about -1 on a peak to 1 in a pit.
    hollow: f32,
}

struct Lie {
    position: vec3f,
    normal: vec3f,
    spot: Spot,
    shore: f32,
    hollow: f32,
    // From 0 to 1 as small patterns blur with distance, and larger ones take their place.
    far: f32,
    // Noise with features of about 15 m and 1.5 m.
    broad: vec4f,
    middling: vec4f,
    // Each is positive where its material lies, and changes by about 1 across the border.
    rock: f32,
    grass: f32,
    shingle: f32,
    snow: f32,
}

fn surveyed(position: vec3f, footprint: f32) -> Form {
    let place = (position.xz - land.origin.xz) / land.cell;
    let level = log2(max(footprint / land.cell, 1.0));
    let texel = textureSampleLevel(relief, clamped, (place + 0.5) / (last_sample() + 1.0), level);
    // Beyond the map the ground is level, or sinks, along the way out.
    let beyond = place - clamp(place, vec2f(0.0), last_sample());
    let is_sinking = position.y - land.origin.y > land.floor + 0.01;
    let tilt = select(texel.xy, sign(beyond) * land.sink * f32(is_sinking), abs(beyond) > vec2f(0.0));
    let normal = normalize(vec3f(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.01)), tilt.y));
    return Form(normal, texel.z, texel.w / (1.0 + 0.1 * length(beyond)));
}

fn lie_of(position: vec3f, form: Form, soak: TrochoidSoak) -> Lie {
    var lie: Lie;
    lie.position = position;
    lie.normal = form.normal;
    lie.shore = form.shore;
    lie.hollow = form.hollow;
    lie.spot = Spot(position.xz + globals.ground_origin.xz, soak.footprint);
    lie.far = smoothstep(0.15, 0.8, soak.footprint);
    lie.broad = read_tiles(noise, lie.spot, 3.0);
    lie.middling = read_tiles(noise, turned(lie.spot), 5.0);
    if lie.far > 0.0 {
        lie.middling = mix(lie.middling, read_tiles(noise, lie.spot, 1.0), lie.far);
    }

    // Nature's borders are ragged, and a cartoon's are drawn in sweeps.
    let is_drawn = globals.banded != 0u;
    let ragged = select(0.7 * (lie.broad.a - 0.5) + 0.6 * (lie.middling.r - 0.5), 0.6 * (lie.middling.b - 0.5), is_drawn);
    let patchy = select(lie.broad.r, lie.broad.b, is_drawn) - 0.5;
    // Ridges wear to rock sooner than hollows do.
    lie.rock = (acos(clamp(lie.normal.y, -1.0, 1.0)) - land.cliff - 0.12 * lie.hollow) / 0.07 + 6.5 * ragged;
    // How far up the beach the point is: by height from the sea, and by distance from other water.
    let up = min(position.y - land.sea, -0.12 * lie.shore * select(1.0, 6.0, position.y - land.sea > 2.0 * land.beach + 1.0 || abs(soak.still_depth + position.y - land.sea) > 0.05));
    lie.grass = min((up - land.beach) / (0.12 * land.beach + 0.01) + 7.0 * ragged + 5.0 * patchy, -12.0 * soak.still_depth - 1.0);
    lie.grass = select(lie.grass, 9.0, land.kind == POOL);
    let stony = select(0.9, -2.2, land.kind == TROPICAL) + f32(land.kind == ALPINE);
    lie.shingle = stony + 9.0 * patchy + 3.0 * ragged + 3.0 * saturate(2.0 * length(soak.current)) + 1.6 * saturate(1.0 + 0.25 * lie.rock);
    lie.snow = (position.y - land.snow_line) / 6.0 + 10.0 * patchy + 4.0 * ragged + 3.0 * lie.hollow - 1.5 * max(lie.rock - 1.0, 0.0);
    return lie;
}

// Reads a swatch from whichever sides the ground faces. Gives the slope in the world, and its other
// two channels.
struct Carved {
    slope: vec3f,
    open: f32,
    tone: f32,
}

fn carved(lie: Lie, tiles: f32) -> Carved {
    var shares = max(lie.normal * lie.normal * vec3f(1.0, 0.7, 1.0) - 0.22, vec3f(0.0));
    shares /= shares.x + shares.y + shares.z;
    // Beds of rock dip a little, and fold.
    let height = lie.position.y + globals.altitude + 5.0 * lie.broad.b;
    var slope = vec3f(0.0);
    var rest = vec2f(0.0);
    if shares.x > 0.0 {
        let texel = shares.x * read_tiles(stone, Spot(vec2f(lie.spot.place.y, height), lie.spot.footprint), tiles);
        slope += vec3f(0.0, texel.y, texel.x);
        rest += texel.zw;
    }
    if shares.z > 0.0 {
        let texel = shares.z * read_tiles(stone, Spot(vec2f(lie.spot.place.x, height), lie.spot.footprint), tiles);
        slope += vec3f(texel.xy, 0.0);
        rest += texel.zw;
    }
    if shares.y > 0.0 {
        let texel = shares.y * read_tiles(stone, lie.spot, tiles);
        slope += vec3f(texel.x, 0.0, texel.y);
        rest += texel.zw;
    }
    return Carved(slope, rest.x, rest.y);
}

// From 0 to 1 in level beds a metre or so thick.
fn strata(lie: Lie) -> f32 {
    let height = lie.position.y + globals.altitude + 5.0 * lie.broad.b + 0.6 * lie.middling.b;
    return read_tiles(noise, Spot(vec2f(3.0 * lie.broad.b, height), 0.7 * lie.spot.footprint), 14.0).r;
}

fn bumped(normal: vec3f, slope: vec3f) -> vec3f {
    return normalize(normal - slope + normal * dot(normal, slope));
}
