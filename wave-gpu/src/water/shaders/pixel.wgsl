// What both styles know of a pixel of water: its normal, its roughness and its foam.
//
// Each wave goes to geometry, to the normal or to roughness by its size on screen (Bruneton, Neyret
// and Holzschuch, 2010). What the mesh has dropped comes back from the band of ripples of the same
// length, and what a pixel cannot resolve of those becomes slope variance.

@group(2) @binding(0) var ripples: texture_2d_array<f32>;
@group(2) @binding(5) var foam_memory: texture_2d<f32>;
@group(2) @binding(6) var patterns: texture_2d<f32>;
@group(2) @binding(7) var foam_image: texture_2d<f32>;
@group(2) @binding(8) var first_layer: texture_2d<f32>;
@group(2) @binding(9) var second_layer: texture_2d<f32>;

// Octaves in a band of ripples.
const BAND_OCTAVES = 2.046;
// The logarithm of the longest wave that the wind adds to the sea's own.
const LONGEST_RIPPLE = 2.0;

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
    // The ripples' own crests, in standard deviations.
    peaks: f32,
}

struct Ripples {
    slope: vec2f,
    variance: f32,
    peaks: f32,
    // The crest factor of the sea's own waves that the mesh has dropped.
    crest: f32,
}

// Adds a texel that holds slope, mean square slope and crest, scaled to a mean square of `energy`.
fn add_ripples(sum: ptr<function, Ripples>, texel: vec4f, energy: f32) {
    (*sum).slope += texel.xy * sqrt(energy);
    (*sum).variance += max(texel.z - dot(texel.xy, texel.xy), 0.0) * energy;
}

// The mip level of a tiling texture with `scale` tiles a metre, for a footprint in metres.
fn level_for(footprint: f32, scale: f32, texels: u32) -> f32 {
    return log2(max(footprint * scale * f32(texels), 1.0));
}

fn read_band(pixel: Pixel, band: i32, bend: vec2f) -> vec4f {
    let place = water.band_places[band];
    let level = level_for(pixel.footprint, place.z, u32(RIPPLE_SIZE));
    var sum = vec4f(0.0);
    for (var tap = 0; tap < TAPS; tap++) {
        let rest = pixel.rest + pixel.long_side * ((f32(tap) + 0.5) / f32(TAPS) - 0.5);
        sum += textureSampleLevel(ripples, tiled, rest * place.z + place.xy + bend, band, level);
    }
    return sum / f32(TAPS);
}

fn read_layer(pixel: Pixel, layer: texture_2d<f32>, place: vec4f) -> vec4f {
    let level = level_for(pixel.blur, place.z, textureDimensions(layer).x);
    return textureSampleLevel(layer, tiled, pixel.rest * place.z + place.xy, level);
}

fn read_ripples(pixel: Pixel, mesh_limit: f32) -> Ripples {
    // Gusts roughen the water in patches, and bend the tiles so that their rows never line up.
    let gust_level = level_for(pixel.blur, water.gust_scale, textureDimensions(patterns).x);
    let gust = textureSampleLevel(patterns, tiled, pixel.rest * water.gust_scale + water.gust_place, gust_level).gb - 0.5;
    let gustiness = exp2(6.0 * water.gusts * gust.x);

    // A band is gone once a pixel covers three of its shortest waves.
    let finest = log2(max(pixel.footprint, 1e-6) / 3.0);
    let first = clamp(i32(ceil((finest - water.band_places[0].w) / BAND_OCTAVES)), 0, BANDS - 1);
    var sum = Ripples();
    sum.variance = dot(water.band_slopes[first].zw, vec2f(gustiness, 1.0));
    for (var band = first; band < BANDS; band++) {
        let place = water.band_places[band];
        if place.w > max(mesh_limit, LONGEST_RIPPLE) {
            break;
        }
        let slopes = water.band_slopes[band];
        let seen = saturate(place.w - finest);
        let dropped = slopes.y * saturate((max(mesh_limit, finest + 2.0) - place.w) / BAND_OCTAVES);
        let energy = slopes.x * gustiness + dropped;
        let texel = read_band(pixel, band, gust * min(12.0 * place.z, 1.0));
        add_ripples(&sum, texel, energy * seen * seen);
        sum.variance += energy * (1.0 - seen * seen);
        sum.peaks += 8.0 * texel.w * seen * sqrt(energy);
        sum.crest += texel.w * seen * sqrt(dropped);
    }
    if water.has_layers != 0u {
        let first = read_layer(pixel, first_layer, water.layers[0]);
        let second = read_layer(pixel, second_layer, water.layers[1]);
        add_ripples(&sum, first, water.layers[0].w * water.layers[0].w * gustiness);
        add_ripples(&sum, second, water.layers[1].w * water.layers[1].w * gustiness);
        sum.peaks += first.w + second.w;
    }
    return sum;
}

fn describe_pixel(vertex: Vertex) -> Pixel {
    var pixel: Pixel;
    pixel.uv = vertex.clip.xy * water.pixel_size;
    pixel.position = vertex.position;
    // An orthographic camera's clip w does not grow with distance.
    let is_orthographic = all(vec3f(water.to_clip[0].w, water.to_clip[1].w, water.to_clip[2].w) == vec3f(0.0));
    pixel.to_viewer = select(-unit(vertex.position), -water.forward, is_orthographic);
    pixel.range = dot(vertex.position, water.forward);
    pixel.rest = vertex.rest;
    pixel.across = dpdx(vertex.rest);
    pixel.down = dpdy(vertex.rest);
    let sides = vec2f(length(pixel.across), length(pixel.down));
    pixel.long_side = select(pixel.across, pixel.down, sides.y > sides.x);
    pixel.footprint = max(min(sides.x, sides.y), max(sides.x, sides.y) / (2.0 * f32(TAPS)));
    pixel.blur = max(min(sides.x, sides.y), max(sides.x, sides.y) / 2.5);

    let ripples = read_ripples(pixel, vertex.shape.y);
    // Multisampling can ask for values from outside a triangle.
    pixel.smooth_normal = unit(vec3f(vertex.normal.x, max(vertex.normal.y, 0.05), vertex.normal.z));
    pixel.normal = unit(pixel.smooth_normal - vec3f(ripples.slope.x, 0.0, ripples.slope.y));
    pixel.variance = min(ripples.variance, 1.0);
    pixel.rise = (vertex.position.y - water.level) / max(0.6 * water.wave_height, 0.05);
    pixel.crest = saturate(vertex.shape.x + water.choppiness * ripples.crest);
    pixel.peaks = ripples.peaks;
    return pixel;
}

fn read_foam_level(rest: vec2f, level: i32) -> vec3f {
    let place = water.foam_places[level];
    let size = f32(textureDimensions(foam_memory).y);
    let uv = (rest - place.xy) * (place.z / size);
    let edge = abs(uv - 0.5);
    let inside = saturate(8.0 * (0.48 - max(edge.x, edge.y)));
    let atlas = vec2f((clamp(uv.x, 0.02, 0.98) + f32(level)) / f32(FOAM_LEVELS), uv.y);
    return vec3f(textureSampleLevel(foam_memory, clamped, atlas, 0.0).rg, inside);
}

// Foam that lingers, and foam that is fresh, each from 0 to 1.
fn read_foam(pixel: Pixel) -> vec2f {
    let size = f32(textureDimensions(foam_memory).y);
    let out = max(abs(pixel.rest.x), abs(pixel.rest.y)) * water.foam_places[0].z / (0.47 * size);
    let level = clamp(i32(ceil(log2(max(out, 1e-3)) / log2(3.0))), 0, FOAM_LEVELS - 1);
    let fine = read_foam_level(pixel.rest, level);
    var foam = fine.xy * fine.z;
    if fine.z < 1.0 && level < FOAM_LEVELS - 1 {
        foam += read_foam_level(pixel.rest, level + 1).xy * (1.0 - fine.z);
    }
    return foam;
}

// Place in the foam's pattern, with x along the wind.
fn along_wind(offset: vec2f) -> vec2f {
    let wind = water.wind_heading;
    return vec2f(dot(offset, wind), offset.y * wind.x - offset.x * wind.y) * water.pattern_scale;
}

// Lace, two clouds and a net, with `tiles` of them in each tile of the look, along and across the
// wind. Both must be whole sixty-fourths. The user's image replaces the lace.
fn read_patterns(pixel: Pixel, tiles: vec2f, bend: vec2f) -> vec4f {
    let uv = (along_wind(pixel.rest) + water.pattern_place) * tiles + bend;
    let scale = water.pattern_scale * 0.5 * (tiles.x + tiles.y);
    var texel = textureSampleLevel(patterns, tiled, uv, level_for(pixel.blur, scale, textureDimensions(patterns).x));
    if water.has_foam_image != 0u {
        texel.r = textureSampleLevel(foam_image, tiled, uv, level_for(pixel.blur, scale, textureDimensions(foam_image).x)).r;
    }
    return texel;
}

@fragment
fn paint(vertex: Vertex) -> @location(0) vec4f {
    return vec4f(shade(vertex), 1.0);
}

struct WithMotion {
    @location(0) colour: vec4f,
    @location(1) motion: vec2f,
}

@fragment
fn paint_with_motion(vertex: Vertex) -> WithMotion {
    let last = water.to_last_clip * vec4f(vertex.position - vertex.velocity * water.frame_time, 1.0);
    let motion = project(vertex.position).xy - clip_to_uv(last);
    return WithMotion(vec4f(shade(vertex), 1.0), clamp(motion, vec2f(-2.0), vec2f(2.0)));
}
