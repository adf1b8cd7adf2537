// Classifies the terrain's material at a pixel, by slope, height and noise.

#import common.wgsl
#import sand.wgsl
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

// A cubic approximation of sRGB to linear.
fn hex(code: u32) -> vec3f {
    let shown = vec3f((vec3(code) >> vec3(16u, 8u, 0u)) & vec3(255u)) / 255.0;
    return shown * (0.0125 + shown * (0.6822 + 0.3053 * shown));
}

fn pair(light: u32, dark: u32) -> mat2x3f {
    return mat2x3f(hex(light), hex(dark));
}

fn mix_shades(ends: mat2x3f, lightness: f32) -> vec3f {
    return mix(ends[1], ends[0], saturate(lightness));
}

// One sample of the relief texture.
struct ReliefSample {
    normal: vec3f,
    // Metres to the waterline, negative on land.
    shore: f32,
    // From about -1 on a peak to 1 in a pit.
    concavity: f32,
}

struct GroundSample {
    position: vec3f,
    normal: vec3f,
    spot: Spot,
    shore: f32,
    concavity: f32,
    // The blend from small patterns, at 0, to large ones, at 1, as the pixel footprint grows.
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

fn sample_relief(position: vec3f, footprint: f32) -> ReliefSample {
    let coord = (position.xz - globals.terrain.origin.xz) / globals.terrain.cell;
    let level = log2(max(footprint / globals.terrain.cell, 1.0));
    let size = vec2f(textureDimensions(relief));
    let texel = textureSampleLevel(relief, clamped, (coord + 0.5) / size, level);
    // Beyond the map, the outward slope is 0 or `sink`.
    let beyond = coord - clamp(coord, vec2f(0.0), size - 1.0);
    let is_sinking = position.y - globals.terrain.origin.y > globals.terrain.floor + 0.01;
    let tilt = select(texel.xy, sign(beyond) * globals.terrain.sink * f32(is_sinking), abs(beyond) > vec2f(0.0));
    let normal = normalize(vec3f(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.01)), tilt.y));
    return ReliefSample(normal, texel.z, texel.w / (1.0 + 0.1 * length(beyond)));
}

fn classify_ground(position: vec3f, relief_sample: ReliefSample, soak: TrochoidSoak) -> GroundSample {
    var ground: GroundSample;
    ground.position = position;
    ground.normal = relief_sample.normal;
    ground.shore = relief_sample.shore;
    ground.concavity = relief_sample.concavity;
    ground.spot = Spot(position.xz + globals.ground_origin.xz, soak.footprint);
    ground.far = smoothstep(0.15, 0.8, soak.footprint);
    ground.broad = read_tiles(noise, ground.spot, 3.0);
    ground.middling = read_tiles(noise, turned(ground.spot), 5.0);
    if ground.far > 0.0 {
        ground.middling = mix(ground.middling, read_tiles(noise, ground.spot, 1.0), ground.far);
    }

    // Material borders take fine noise in the realistic style, and smooth noise in the cartoon.
    let is_cartoon = globals.banded != 0u;
    let border_noise = select(0.7 * (ground.broad.a - 0.5) + 0.6 * (ground.middling.r - 0.5), 0.6 * (ground.middling.b - 0.5), is_cartoon);
    let patch_noise = select(ground.broad.r, ground.broad.b, is_cartoon) - 0.5;
    // Convex ground turns to rock at a lower slope.
    ground.rock = (acos(clamp(ground.normal.y, -1.0, 1.0)) - globals.terrain.cliff - 0.12 * ground.concavity) / 0.07 + 6.5 * border_noise;
    // How far up the beach the point is: by height from the sea, and by distance from other water.
    let up = min(position.y - globals.terrain.sea, -0.12 * ground.shore * select(1.0, 6.0, position.y - globals.terrain.sea > 2.0 * globals.terrain.beach + 1.0 || abs(soak.still_depth + position.y - globals.terrain.sea) > 0.05));
    ground.grass = min((up - globals.terrain.beach) / (0.12 * globals.terrain.beach + 0.01) + 7.0 * border_noise + 5.0 * patch_noise, -12.0 * soak.still_depth - 1.0);
    ground.grass = select(ground.grass, 9.0, globals.terrain.kind == POOL);
    let stony = select(0.9, -2.2, globals.terrain.kind == TROPICAL) + f32(globals.terrain.kind == ALPINE);
    ground.shingle = stony + 9.0 * patch_noise + 3.0 * border_noise + 3.0 * saturate(2.0 * length(soak.current)) + 1.6 * saturate(1.0 + 0.25 * ground.rock);
    ground.snow = (position.y - globals.terrain.snow_line) / 6.0 + 10.0 * patch_noise + 4.0 * border_noise + 3.0 * ground.concavity - 1.5 * max(ground.rock - 1.0, 0.0);
    return ground;
}

// A triplanar sample: world-space slope, ambient occlusion (1 is unoccluded) and tone.
struct TriplanarSample {
    slope: vec3f,
    ao: f32,
    tone: f32,
}

fn triplanar_stone(ground: GroundSample, tiles: f32) -> TriplanarSample {
    var plane_weights = max(ground.normal * ground.normal * vec3f(1.0, 0.7, 1.0) - 0.22, vec3f(0.0));
    plane_weights /= plane_weights.x + plane_weights.y + plane_weights.z;
    // Noise folds the strata.
    let height = ground.position.y + globals.altitude + 5.0 * ground.broad.b;
    var slope = vec3f(0.0);
    var rest = vec2f(0.0);
    if plane_weights.x > 0.0 {
        let texel = plane_weights.x * read_tiles(stone, Spot(vec2f(ground.spot.place.y, height), ground.spot.footprint), tiles);
        slope += vec3f(0.0, texel.y, texel.x);
        rest += texel.zw;
    }
    if plane_weights.z > 0.0 {
        let texel = plane_weights.z * read_tiles(stone, Spot(vec2f(ground.spot.place.x, height), ground.spot.footprint), tiles);
        slope += vec3f(texel.xy, 0.0);
        rest += texel.zw;
    }
    if plane_weights.y > 0.0 {
        let texel = plane_weights.y * read_tiles(stone, ground.spot, tiles);
        slope += vec3f(texel.x, 0.0, texel.y);
        rest += texel.zw;
    }
    return TriplanarSample(slope, rest.x, rest.y);
}

// Horizontal strata about a metre thick, from 0 to 1.
fn strata(ground: GroundSample) -> f32 {
    let height = ground.position.y + globals.altitude + 5.0 * ground.broad.b + 0.6 * ground.middling.b;
    return read_tiles(noise, Spot(vec2f(3.0 * ground.broad.b, height), 0.7 * ground.spot.footprint), 14.0).r;
}

fn perturb_normal(normal: vec3f, slope: vec3f) -> vec3f {
    return normalize(normal - slope + normal * dot(normal, slope));
}
