// What both styles know about a pixel of water: its normal, its roughness and its foam.
//
// Each wave goes to geometry, to the normal or to roughness by its size on screen (Bruneton, Neyret
// and Holzschuch, 2010). What the mesh has dropped comes back from the band of ripples of the same
// length, and what a pixel cannot resolve of those becomes slope variance.

#import gpu/math.wgsl
#import water/basin/types.wgsl
#import water/common.wgsl
#import water/host/scene.wgsl
#import water/mesh/vertex.wgsl
#import water/shading/rain.wgsl
#import water/underwater/view.wgsl
#import basin
#binding clamped, first_layer, foam_image, foam_map, patterns, ripple_bands, second_layer, tiled, wake_map
#const BANDS, FOAM_LEVELS, FOAM_SIZE, FULL_SHADING, HAS_COAST, HAS_LAYERS, HAS_OBJECTS, HAS_RAIN, HAS_RIVERS, HAS_SITE, IS_CARTOON, IS_DISTURBED, PATTERN_SIZE, SUBMERGED, WAKE_LEVELS

// Octaves in a band of ripples.
const BAND_OCTAVES = 2.046;

struct Pixel {
    // On the screen.
    uv: vec2f,
    position: vec3f,
    to_viewer: vec3f,
    // Distance along the view.
    range: f32,
    rest: vec2f,
    // How `rest` changes from pixel to pixel, and the longer of the two.
    across: vec2f,
    down: vec2f,
    long_side: vec2f,
    // The least width that two taps resolve there, and that one tap does.
    footprint: f32,
    blur: f32,
    // Of the mesh alone, and with ripples.
    smooth_normal: vec3f,
    normal: vec3f,
    // Mean square slope of what is too fine to see.
    variance: f32,
    // Height over the level, from about -1 in a deep trough to 1 on a high crest.
    rise: f32,
    crest: f32,
    // The ripples' own crest factor.
    peaks: f32,
    // In a cartoon: the slope and the crest factor of the ripples that are over 1.4 m long.
    chop: vec3f,
    // The height of the scrolling layers less `peak_threshold`, with 1 from black to white.
    over_threshold: f32,
    fog_transmittance: f32,
    // Metres to the nearest object that the host has listed, the slope of wakes, and the foam of
    // wakes, breakers and rapids.
    contact: f32,
    wake: vec2f,
    whitewater: f32,
    // That of wakes alone.
    churned: f32,
    shore: Shore,
    streaks: vec2f,
    // Whether its triangle is back-facing, how many pixels under the near plane's waterline it is,
    // and whether it is shaded from below.
    shows_back: bool,
    submersion: f32,
    is_below: bool,
}

struct Ripples {
    slope: vec2f,
    variance: f32,
    peaks: f32,
    chop: vec3f,
    // Of the scrolling layers, from -0.5 for black to 0.5 for white.
    height: f32,
}

// Adds a texel that holds slope and mean square slope, with its slopes multiplied by `size`.
fn add_ripples(sum: ptr<function, Ripples>, texel: vec4f, size: f32) {
    (*sum).slope += texel.xy * size;
    (*sum).variance += max(texel.z - dot(texel.xy, texel.xy), 0.0) * size * size;
}

fn add_layer(sum: ptr<function, Ripples>, texel: vec4f, layer: i32, gustiness: f32) {
    add_ripples(sum, texel * vec4f(1.0, water.layer_factors[layer], 1.0, 1.0), water.layers[layer].w * sqrt(gustiness));
    (*sum).peaks += 0.1 * texel.w;
    (*sum).height += 0.25 * texel.w * water.layer_factors[layer + 2];
}

fn is_flowing(pixel: Pixel) -> bool {
    return HAS_RIVERS && pixel.shore.speed > 0.0;
}

// Blends the two flow-mapped copies of the ripples, with the variance that each has filtered out.
fn blend_slopes(pixel: Pixel, first: vec4f, second: vec4f) -> vec4f {
    let weights = pixel.shore.flow_weights;
    let sum = first * weights.x + second * weights.y;
    let lost = vec2f(first.z - dot(first.xy, first.xy), second.z - dot(second.xy, second.xy));
    return vec4f(sum.xy, dot(sum.xy, sum.xy) + dot(lost, weights) / (weights.x + weights.y), sum.w);
}

// Anisotropic filtering by hand: two taps along the pixel's long side. The sampler's own is optional
// in WebGL2, and takes minutes in some software drivers.
fn read_band(pixel: Pixel, band: i32, mapping: vec4f, uv: vec2f, level: f32) -> vec4f {
    if is_flowing(pixel) {
        let shifted = uv.xyxy + pixel.shore.flow_offsets * mapping.z;
        let blurred = level + f32(FULL_SHADING) * 0.5;
        return blend_slopes(pixel, textureSampleLevel(ripple_bands, tiled, shifted.xy, band, blurred), textureSampleLevel(ripple_bands, tiled, shifted.zw, band, blurred));
    }
    if !FULL_SHADING || level < -1.0 {
        return textureSampleLevel(ripple_bands, tiled, uv, band, level);
    }
    let reach = pixel.long_side * (0.25 * mapping.z);
    return 0.5 * (textureSampleLevel(ripple_bands, tiled, uv - reach, band, level) + textureSampleLevel(ripple_bands, tiled, uv + reach, band, level));
}

// What to add to a band's slope to turn its round crests into cusps. A sine's slope falls to 0 at
// its crest, and this keeps it steep to within a pixel or two of there. `level` is the band's mip level.
fn cusp(texel: vec4f, level: f32) -> vec2f {
    let steepness = length(texel.xy);
    return texel.xy * (water.chop * max(texel.w, 0.0) / (steepness * (1.0 + steepness) + 0.04 + 1.5 * exp2(level)));
}

fn read_layer(pixel: Pixel, layer: texture_2d<f32>, mapping: vec4f) -> vec4f {
    let level = log2(pixel.blur * mapping.z * f32(textureDimensions(layer).x));
    let uv = (pixel.rest.xyxy + pixel.shore.flow_offsets) * mapping.z + mapping.xyxy;
    let texel = textureSampleLevel(layer, tiled, uv.xy, level);
    if is_flowing(pixel) {
        return blend_slopes(pixel, texel, textureSampleLevel(layer, tiled, uv.zw, level));
    }
    return texel;
}

fn read_ripples(pixel: Pixel, mesh_limit: f32, gustiness: f32) -> Ripples {
    // A band is gone once a pixel covers 1.4 of its shortest waves, which are four texels long.
    var finest = log2(pixel.footprint) - 0.5;
    let texel_level = finest + 2.4;
    let dropped_below = max(mesh_limit, finest + 1.5);
    let longest = max(max(dropped_below, water.longest_ripple), select(-9.0, -1.0, is_flowing(pixel)));
    if IS_CARTOON {
        // A drawing has only the two longest.
        finest = max(finest, longest - 1.7 * BAND_OCTAVES);
    } else if !FULL_SHADING {
        // The low tier has only the two or three longest, and none that the pixel barely resolves.
        finest = max(finest + 0.2, longest - 2.8 * BAND_OCTAVES);
    }
    let first = clamp(i32(ceil((finest - water.band_mappings[0].w) / BAND_OCTAVES)), 0, BANDS - 1);
    let last = i32((longest - water.band_mappings[0].w) / BAND_OCTAVES);
    var sum = Ripples();
    sum.variance = dot(water.band_slopes[first].zw, vec2f(gustiness, 1.0));
    // Parallax: a ray meets a raised wave early, by this many metres for each metre of its height.
    let parallax = pixel.to_viewer.xz * (water.chop * 1.1 / (abs(dot(pixel.to_viewer, pixel.smooth_normal)) + 0.12));
    var rest = pixel.rest;
    let is_choppy = !is_flowing(pixel) && (!IS_CARTOON || water.gale > 0.0);
    for (var band = min(last, BANDS - 1); band >= first; band--) {
        let mapping = water.band_mappings[band];
        let slopes = water.band_slopes[band];
        let seen = saturate(1.5 * (mapping.w - finest));
        let dropped = slopes.y * saturate((dropped_below - mapping.w) / BAND_OCTAVES);
        let from_current = select(0.0, 0.012 * pixel.shore.turbulence, HAS_RIVERS && (band == 1 || band == 2));
        // The wind needs more room to raise a long ripple.
        let raised = slopes.x * gustiness * select(1.0, pixel.shore.wave_share, band >= 2);
        let energy = (raised + dropped * pixel.shore.wave_share) * pixel.shore.wave_share + from_current;
        let size = seen * sqrt(energy);
        let level = texel_level - mapping.w;
        if FULL_SHADING && band >= 3 && is_choppy {
            let crest = textureSampleLevel(ripple_bands, tiled, rest * mapping.z + mapping.xy, band, level + 0.5).w;
            rest += parallax * (crest * size * exp2(mapping.w) * 0.4);
        }
        let texel = read_band(pixel, band, mapping, rest * mapping.z + mapping.xy, level);
        add_ripples(&sum, texel, size);
        if band >= 2 && is_choppy {
            sum.slope += cusp(texel, level) * size;
        }
        if IS_CARTOON && band >= 3 {
            sum.chop += texel.xyw * size;
        }
        sum.variance += energy - size * size;
        sum.peaks += texel.w * size;
    }
    if HAS_LAYERS {
        add_layer(&sum, read_layer(pixel, first_layer, water.layers[0]), 0, gustiness);
        add_layer(&sum, read_layer(pixel, second_layer, water.layers[1]), 1, gustiness);
    }
    return sum;
}

fn read_wake_level(xz: vec2f, level: i32) -> vec4f {
    let uv = 0.5 + 0.5 * (xz - water.wake_mappings[level].xy) * water.wake_mappings[level].z;
    return textureSampleLevel(wake_map, clamped, vec2f((uv.x + f32(level)) / f32(WAKE_LEVELS), uv.y), 0.0);
}

// What `wake_map.wgsl` drew. Each level fades into the next over its outer tenth, and the last into
// the slope that the mesh has.
fn read_wake_map(xz: vec2f, beyond: vec2f) -> vec4f {
    var sum = vec4f(0.0);
    var remaining = f32(water.has_wake_map);
    for (var level = 0; level < WAKE_LEVELS && remaining > 0.0; level++) {
        let out = abs(xz - water.wake_mappings[level].xy) * water.wake_mappings[level].z;
        let share = remaining * saturate(10.0 * (0.98 - max(out.x, out.y)));
        if share > 0.0 {
            sum += share * read_wake_level(xz, level);
            remaining -= share;
        }
    }
    return sum + vec4f(beyond * remaining, 0.0, 0.0);
}

fn describe_pixel(vertex: Vertex, is_front: bool) -> Pixel {
    var pixel: Pixel;
    pixel.uv = viewport_pixel(vertex.clip) * water.pixel_size;
    pixel.position = vertex.position;
    pixel.to_viewer = -safe_normalize(mix(water.forward, vertex.position, water.perspective));
    pixel.range = dot(vertex.position, water.forward);
    pixel.rest = vertex.rest;
    pixel.across = dpdx(vertex.rest);
    pixel.down = dpdy(vertex.rest) * row_direction();
    let squares = vec2f(dot(pixel.across, pixel.across), dot(pixel.down, pixel.down));
    let short = max(min(squares.x, squares.y), 1e-12);
    let long = max(squares.x, squares.y);
    pixel.long_side = select(pixel.across, pixel.down, squares.y > squares.x);
    // Anisotropy is limited to 4 for two taps, and to 3 for one.
    pixel.footprint = sqrt(max(short, long / select(9.0, 16.0, FULL_SHADING)));
    pixel.blur = sqrt(max(short, long / 9.0));

    if SUBMERGED {
        pixel.submersion = submersion_at(water_entry(pixel.uv));
        pixel.shows_back = is_front == (water.is_mirrored != 0u);
        // Facing is right to the pixel on the waterline, but a fold or a far sliver can face the wrong way.
        pixel.is_below = select(pixel.submersion > 0.0, pixel.shows_back, abs(pixel.submersion) < 2.0);
    }

    let of_mesh = select(vec3f(0.0), vertex.wake, IS_DISTURBED || HAS_COAST);
    var wake_texel = vec4f(of_mesh.xy, 0.0, 0.0);
    if HAS_OBJECTS {
        wake_texel = read_wake_map(vertex.position.xz, of_mesh.xy);
    }
    pixel.shore = read_shore(vertex);
    pixel.shore.wave_share *= 1.0 - 0.9 * of_mesh.z;
    pixel.contact = select(OPAQUE_PATH, water.contact_range - wake_texel.a, water.has_object_contact != 0u && water.contact > 0.0);
    // Wake slopes are capped, and fade to the mesh's once a pixel is over 30 cm wide, where they would alias.
    pixel.wake = mix(of_mesh.xy, clamp(wake_texel.rg, vec2f(-0.6), vec2f(0.6)), saturate(0.3 / pixel.blur));
    // In rapids, the foam behind rocks gathers on the standing waves.
    pixel.churned = min(wake_texel.b, 1.0) * mix(1.0, saturate(0.55 + 0.5 * pixel.shore.standing.z), pixel.shore.river_share);
    pixel.whitewater = clamp(pixel.shore.whitewater, pixel.churned, 1.0);

    // Multisampling can ask for values from outside a triangle.
    pixel.smooth_normal = vec3f(vertex.normal.x, max(vertex.normal.y, 0.05), vertex.normal.z);
    var ripples = read_ripples(pixel, vertex.shape.y, max(vertex.shape.z, 0.0));
    if HAS_RAIN {
        ripples.slope += rain_slope(pixel.rest, pixel.blur);
        ripples.variance += RAIN_VARIANCE * water.rain * (0.2 + 0.8 * saturate(20.0 * pixel.blur));
    }
    if HAS_RIVERS {
        pixel.smooth_normal -= vec3f(pixel.shore.standing.xy, 0.0).xzy;
    }
    pixel.normal = safe_normalize(pixel.smooth_normal - vec3f(ripples.slope + pixel.wake - of_mesh.xy, 0.0).xzy);
    pixel.variance = clamp(ripples.variance, 0.0, 1.0);
    pixel.rise = vertex.local.z * water.rise_scale;
    pixel.crest = saturate(vertex.shape.x);
    pixel.peaks = ripples.peaks;
    pixel.chop = ripples.chop;
    pixel.over_threshold = 0.5 + ripples.height - water.peak_threshold;
    pixel.streaks = read_streaks(pixel, vertex.local.xy + vec2f(0.0, pixel.shore.parting));
    pixel.fog_transmittance = saturate(vertex.shape.w);
    return pixel;
}

// The density of foam on the peaks of the scrolling layers.
fn peak_foam(pixel: Pixel) -> f32 {
    return select(0.0, sqrt(saturate(pixel.over_threshold * water.peak_sharpness)), HAS_LAYERS);
}

// X: foam that lingers. Y: fresh foam. Z: the level's weight, which falls to 0 at its edge.
fn read_foam_level(rest: vec2f, level: i32) -> vec3f {
    let mapping = water.foam_mappings[level];
    let uv = (rest - mapping.xy) * (mapping.z / FOAM_SIZE);
    let edge = abs(uv - 0.5);
    let atlas = vec2f((uv.x + f32(level)) / f32(FOAM_LEVELS), uv.y);
    return vec3f(textureSampleLevel(foam_map, clamped, atlas, 0.0).rg, saturate(10.0 * (0.46 - max(edge.x, edge.y))));
}

fn read_foam(pixel: Pixel) -> vec2f {
    if (HAS_SITE || IS_DISTURBED) && (water.has_foam_map == 0u || pixel.shore.wave_share < 0.6) {
        return vec2f(0.0);
    }
    // The finest level that covers the point. Each is three times as wide as the last.
    let out = max(abs(pixel.rest.x), abs(pixel.rest.y)) * water.foam_mappings[0].z * (3.0 / (0.47 * FOAM_SIZE));
    let level = min(i32(log2(max(out, 1.0)) * (1.0 / log2(3.0))), FOAM_LEVELS - 1);
    let fine = read_foam_level(pixel.rest, level);
    var foam = fine.xy * fine.z;
    if fine.z < 1.0 && level < FOAM_LEVELS - 1 {
        foam += read_foam_level(pixel.rest, level + 1).xy * (1.0 - fine.z);
    }
    return foam * saturate(2.5 * pixel.shore.wave_share - 1.5);
}

fn read_pattern(pixel: Pixel, shift: vec2f, tiles: vec2f, distortion: vec2f) -> vec4f {
    let uv = (along_wind(pixel.rest + shift) + water.pattern_offset) * tiles + distortion;
    let scale = water.pattern_scale * 0.5 * (tiles.x + tiles.y);
    var texel = textureSampleLevel(patterns, tiled, uv, log2(pixel.blur * scale * PATTERN_SIZE));
    if water.has_foam_image != 0u {
        texel.r = textureSampleLevel(foam_image, tiled, uv, log2(pixel.blur * scale * f32(textureDimensions(foam_image).x))).r;
    }
    return texel;
}

// Reads `foam_patterns`, with `tiles` repeats in each tile of the look, along and across the wind.
// Both must be whole sixty-fourths. The user's image replaces the lace.
fn read_patterns(pixel: Pixel, tiles: vec2f, distortion: vec2f) -> vec4f {
    let texel = read_pattern(pixel, pixel.shore.flow_offsets.xy, tiles, distortion);
    if is_flowing(pixel) {
        let mean = vec4f(0.5, 0.5, 0.5, 0.35);
        let second = read_pattern(pixel, pixel.shore.flow_offsets.zw, tiles, distortion);
        return mean + (texel - mean) * pixel.shore.flow_weights.x + (second - mean) * pixel.shore.flow_weights.y;
    }
    return texel;
}

// Two noise values, stretched along a river and moving down it. Both are 0.5 in still water.
fn read_streaks(pixel: Pixel, stream: vec2f) -> vec2f {
    if !HAS_RIVERS || pixel.shore.river_share == 0.0 {
        return vec2f(0.5);
    }
    let uv = stream * vec2f(1.0 / 40.0, 1.0 / 5.0);
    let level = log2(pixel.blur * PATTERN_SIZE / 8.0);
    // Slow streaks give way to quick ones as the current grows.
    let slow = textureSampleLevel(patterns, tiled, uv - vec2f(cycle(13.0), 0.0), level).gb;
    let quick = textureSampleLevel(patterns, tiled, uv - vec2f(cycle(42.0), 0.5), level).gb;
    let turn = 0.5 * PI * saturate(0.6 * pixel.shore.speed - 0.5);
    return 0.5 + ((slow - 0.5) * cos(turn) + (quick - 0.5) * sin(turn)) * pixel.shore.river_share;
}
