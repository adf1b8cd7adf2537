// What both styles know of a pixel of water: its normal, its roughness and its foam.
//
// Each wave goes to geometry, to the normal or to roughness by its size on screen (Bruneton, Neyret
// and Holzschuch, 2010). What the mesh has dropped comes back from the band of ripples of the same
// length, and what a pixel cannot resolve of those becomes slope variance.

@group(2) @binding(0) var ripples: texture_2d_array<f32>;
@group(2) @binding(5) var foam_memory: texture_2d<f32>;
@group(2) @binding(7) var foam_image: texture_2d<f32>;
@group(2) @binding(8) var first_layer: texture_2d<f32>;
@group(2) @binding(9) var second_layer: texture_2d<f32>;
@group(2) @binding(11) var marks: texture_2d<f32>;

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
    // The least width that a row of taps resolves there, and that one tap does.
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
    // The share of its light that fog lets through.
    unfogged: f32,
    // Metres to the nearest object that the host has listed, the slope of wakes, and the foam of
    // wakes, breakers and rapids.
    contact: f32,
    wake: vec2f,
    churn: f32,
    shore: Shore,
    streaks: vec2f,
    // Whether its triangle is seen from below, how many pixels under the waterline on the lens it
    // is, and whether it is shaded from below.
    shows_back: bool,
    under: f32,
    is_below: bool,
}

struct Ripples {
    slope: vec2f,
    variance: f32,
    peaks: f32,
}

// Adds a texel that holds slope and mean square slope, with its slopes multiplied by `size`.
fn add_ripples(sum: ptr<function, Ripples>, texel: vec4f, size: f32) {
    (*sum).slope += texel.xy * size;
    (*sum).variance += max(texel.z - dot(texel.xy, texel.xy), 0.0) * size * size;
}

fn add_layer(sum: ptr<function, Ripples>, texel: vec4f, size: f32) {
    add_ripples(sum, texel, size);
    (*sum).peaks += 0.1 * texel.w;
}

fn is_flowing(pixel: Pixel) -> bool {
    return FLOWS && pixel.shore.speed > 0.0;
}

// Blends the two copies of ripples that a current carries, and what each is too coarse to hold.
fn blend_slopes(pixel: Pixel, first: vec4f, second: vec4f) -> vec4f {
    let shares = pixel.shore.shares;
    let sum = first * shares.x + second * shares.y;
    let lost = vec2f(first.z - dot(first.xy, first.xy), second.z - dot(second.xy, second.xy));
    return vec4f(sum.xy, dot(sum.xy, sum.xy) + dot(lost, shares) / (shares.x + shares.y), sum.w);
}

// Where a pixel is much longer than a texel, a row of taps keeps the detail across it.
fn read_band(pixel: Pixel, band: i32, place: vec4f, level: f32) -> vec4f {
    let uv = pixel.rest * place.z + place.xy;
    if is_flowing(pixel) {
        let shifted = uv.xyxy + pixel.shore.carried * place.z;
        let blurred = level + f32(TAPS > 1) * 0.5;
        return blend_slopes(pixel, textureSampleLevel(ripples, tiled, shifted.xy, band, blurred), textureSampleLevel(ripples, tiled, shifted.zw, band, blurred));
    }
    if TAPS == 1 || level < -1.5 {
        return textureSampleLevel(ripples, tiled, uv, band, level);
    }
    // The guard that wgpu puts in every loop would stop a driver from unrolling this.
    let reach = pixel.long_side * (place.z * (0.5 - 0.5 / f32(TAPS)));
    var sum = textureSampleLevel(ripples, tiled, uv - reach, band, level) + textureSampleLevel(ripples, tiled, uv + reach, band, level);
    if TAPS == 3 {
        sum += textureSampleLevel(ripples, tiled, uv, band, level);
    }
    return sum / f32(TAPS);
}

fn read_layer(pixel: Pixel, layer: texture_2d<f32>, place: vec4f) -> vec4f {
    let level = log2(pixel.blur * place.z * f32(textureDimensions(layer).x));
    let uv = (pixel.rest.xyxy + pixel.shore.carried) * place.z + place.xyxy;
    let texel = textureSampleLevel(layer, tiled, uv.xy, level);
    if is_flowing(pixel) {
        return blend_slopes(pixel, texel, textureSampleLevel(layer, tiled, uv.zw, level));
    }
    return texel;
}

fn read_ripples(pixel: Pixel, mesh_limit: f32, gustiness: f32) -> Ripples {
    // A band is gone once a pixel covers two of its shortest waves, which are four texels long.
    var finest = log2(pixel.footprint) - 1.0;
    let texel_level = finest + 3.0;
    let dropped_below = max(mesh_limit, finest + 2.0);
    let longest = max(max(dropped_below, water.longest_ripple), select(-9.0, -1.0, is_flowing(pixel)));
    if !REFINED {
        finest = max(finest, longest - 2.0 * BAND_OCTAVES);
    }
    let first = clamp(i32(ceil((finest - water.band_places[0].w) / BAND_OCTAVES)), 0, BANDS - 1);
    let last = i32((longest - water.band_places[0].w) / BAND_OCTAVES);
    var sum = Ripples();
    sum.variance = dot(water.band_slopes[first].zw, vec2f(gustiness, 1.0));
    for (var band = first; band <= min(last, BANDS - 1); band++) {
        let place = water.band_places[band];
        let slopes = water.band_slopes[band];
        let seen = saturate(1.5 * (place.w - finest));
        let dropped = slopes.y * saturate((dropped_below - place.w) / BAND_OCTAVES);
        let stirred = select(0.0, 0.012 * pixel.shore.stir, FLOWS && (band == 1 || band == 2));
        let energy = (slopes.x * gustiness + dropped * pixel.shore.calm) * pixel.shore.calm + stirred;
        let texel = read_band(pixel, band, place, texel_level - place.w);
        let size = seen * sqrt(energy);
        add_ripples(&sum, texel, size);
        sum.variance += energy - size * size;
        sum.peaks += texel.w * size;
    }
    if water.has_layers != 0u {
        add_layer(&sum, read_layer(pixel, first_layer, water.layers[0]), water.layers[0].w * sqrt(gustiness));
        add_layer(&sum, read_layer(pixel, second_layer, water.layers[1]), water.layers[1].w * sqrt(gustiness));
    }
    return sum;
}

fn read_mark_level(place: vec2f, level: i32) -> vec4f {
    let uv = 0.5 + 0.5 * (place - water.mark_places[level].xy) * water.mark_places[level].z;
    return textureSampleLevel(marks, clamped, vec2f((uv.x + f32(level)) / f32(MARK_LEVELS), uv.y), 0.0);
}

// What `marks.wgsl` drew. Each level gives way to the next at its edge.
fn read_marks(place: vec2f) -> vec4f {
    var sum = vec4f(0.0);
    var left = f32(water.has_marks);
    for (var level = 0; level < MARK_LEVELS && left > 0.0; level++) {
        let out = abs(place - water.mark_places[level].xy) * water.mark_places[level].z;
        let share = left * saturate(10.0 * (0.98 - max(out.x, out.y)));
        if share > 0.0 {
            sum += share * read_mark_level(place, level);
            left -= share;
        }
    }
    return sum;
}

fn describe_pixel(vertex: Vertex, is_front: bool) -> Pixel {
    var pixel: Pixel;
    pixel.uv = vertex.clip.xy * water.pixel_size;
    pixel.position = vertex.position;
    pixel.to_viewer = -unit(mix(water.forward, vertex.position, water.perspective));
    pixel.range = dot(vertex.position, water.forward);
    pixel.rest = vertex.rest;
    pixel.across = dpdx(vertex.rest);
    pixel.down = dpdy(vertex.rest);
    let squares = vec2f(dot(pixel.across, pixel.across), dot(pixel.down, pixel.down));
    let short = max(min(squares.x, squares.y), 1e-12);
    let long = max(squares.x, squares.y);
    pixel.long_side = select(pixel.across, pixel.down, squares.y > squares.x);
    pixel.footprint = sqrt(max(short, long / f32((TAPS + 2) * (TAPS + 2))));
    pixel.blur = sqrt(max(short, long / 9.0));

    if SUBMERGED {
        pixel.under = submersion(on_lens(pixel.uv));
        pixel.shows_back = is_front == (water.is_mirrored != 0u);
        // Facing is right to the pixel on the waterline, but a fold or a far sliver can face the wrong way.
        pixel.is_below = select(pixel.under > 0.0, pixel.shows_back, abs(pixel.under) < 2.0);
    }

    var marked = vec4f(0.0);
    if BUSY {
        marked = read_marks(vertex.position.xz);
    }
    pixel.shore = read_shore(vertex);
    pixel.contact = select(BOTTOMLESS, water.mark_reach - marked.a, water.has_objects != 0u && water.contact > 0.0);
    pixel.wake = clamp(marked.rg, vec2f(-0.6), vec2f(0.6)) * saturate(0.3 / pixel.blur);
    pixel.churn = min(max(marked.b, pixel.shore.white), 1.0);

    // Multisampling can ask for values from outside a triangle.
    let ripples = read_ripples(pixel, vertex.shape.y, max(vertex.shape.z, 0.0));
    pixel.smooth_normal = vec3f(vertex.normal.x, max(vertex.normal.y, 0.05), vertex.normal.z);
    pixel.normal = unit(pixel.smooth_normal - vec3f(ripples.slope + pixel.wake, 0.0).xzy);
    pixel.variance = clamp(ripples.variance, 0.0, 1.0);
    pixel.rise = vertex.local.z * water.per_rise;
    pixel.crest = saturate(vertex.shape.x);
    pixel.peaks = ripples.peaks;
    pixel.streaks = read_streaks(pixel, vertex.local.xy);
    pixel.unfogged = saturate(vertex.shape.w);
    return pixel;
}

// Foam that lingers, and foam that is fresh, each from 0 to 1. Then how far inside the level it is.
fn read_foam_level(rest: vec2f, level: i32) -> vec3f {
    let place = water.foam_places[level];
    let uv = (rest - place.xy) * (place.z / FOAM_SIZE);
    let edge = abs(uv - 0.5);
    let atlas = vec2f((uv.x + f32(level)) / f32(FOAM_LEVELS), uv.y);
    return vec3f(textureSampleLevel(foam_memory, clamped, atlas, 0.0).rg, saturate(10.0 * (0.46 - max(edge.x, edge.y))));
}

fn read_foam(pixel: Pixel) -> vec2f {
    if SITE && (water.has_memory == 0u || pixel.shore.calm < 0.6) {
        return vec2f(0.0);
    }
    let out = max(abs(pixel.rest.x), abs(pixel.rest.y)) * water.foam_places[0].z / (0.47 * FOAM_SIZE);
    let level = i32(dot(step(vec4f(1.0, 3.0, 9.0, 27.0), vec4f(out)), vec4f(1.0)));
    let fine = read_foam_level(pixel.rest, level);
    var foam = fine.xy * fine.z;
    if fine.z < 1.0 && level < FOAM_LEVELS - 1 {
        foam += read_foam_level(pixel.rest, level + 1).xy * (1.0 - fine.z);
    }
    return foam * saturate(2.5 * pixel.shore.calm - 1.5);
}

fn read_pattern(pixel: Pixel, shift: vec2f, tiles: vec2f, bend: vec2f) -> vec4f {
    let uv = (along_wind(pixel.rest + shift) + water.pattern_place) * tiles + bend;
    let scale = water.pattern_scale * 0.5 * (tiles.x + tiles.y);
    var texel = textureSampleLevel(patterns, tiled, uv, log2(pixel.blur * scale * PATTERN_SIZE));
    if water.has_foam_image != 0u {
        texel.r = textureSampleLevel(foam_image, tiled, uv, log2(pixel.blur * scale * f32(textureDimensions(foam_image).x))).r;
    }
    return texel;
}

// Lace, two clouds and a net, with `tiles` of them in each tile of the look, along and across the
// wind. Both must be whole sixty-fourths. The user's image replaces the lace.
fn read_patterns(pixel: Pixel, tiles: vec2f, bend: vec2f) -> vec4f {
    let texel = read_pattern(pixel, pixel.shore.carried.xy, tiles, bend);
    if is_flowing(pixel) {
        let mean = vec4f(0.5, 0.5, 0.5, 0.35);
        let second = read_pattern(pixel, pixel.shore.carried.zw, tiles, bend);
        return mean + (texel - mean) * pixel.shore.shares.x + (second - mean) * pixel.shore.shares.y;
    }
    return texel;
}

// Two clouds, drawn out along a river and moving down it. They are a half in still water.
fn read_streaks(pixel: Pixel, stream: vec2f) -> vec2f {
    if !FLOWS || pixel.shore.inside == 0.0 {
        return vec2f(0.5);
    }
    let uv = stream * vec2f(1.0 / 40.0, 1.0 / 5.0);
    let level = log2(pixel.blur * PATTERN_SIZE / 8.0);
    // Slow streaks give way to quick ones as the current grows.
    let slow = textureSampleLevel(patterns, tiled, uv - vec2f(cycle(13.0), 0.0), level).gb;
    let quick = textureSampleLevel(patterns, tiled, uv - vec2f(cycle(42.0), 0.5), level).gb;
    let turn = 0.5 * PI * saturate(0.6 * pixel.shore.speed - 0.5);
    return 0.5 + ((slow - 0.5) * cos(turn) + (quick - 0.5) * sin(turn)) * pixel.shore.inside;
}
