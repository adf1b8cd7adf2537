// The cartoon style: the same inputs as the realistic one, through a palette and hard thresholds.
// Its numbers are art direction: widths are in metres, and the rest were set by eye.

#import gpu/math.wgsl
#import water/common.wgsl
#import water/mesh/vertex.wgsl
#import water/shading/gloss.wgsl
#import water/shading/lighting.wgsl
#import water/shading/pixel.wgsl
#import water/shading/rain.wgsl
#import water/shading/reflection.wgsl
#import water/shading/refraction.wgsl
#import water/shading/whitecaps.wgsl
#import water/underwater/underside.wgsl
#const FULL_SHADING, HAS_COAST, HAS_LAYERS, HAS_LIGHTS, HAS_OBJECTS, HAS_RAIN, HAS_RIVERS, HAS_SITE, IS_DISTURBED, REFLECTS, SUBMERGED

// Four-pointed stars that stand on the water, face the camera and twinkle in turn.
fn sparkles(pixel: Pixel, cells_per_tile: f32, chance: f32) -> f32 {
    let coord = (along_wind(pixel.rest) + water.pattern_offset) * cells_per_tile;
    let random_values = hash4(vec2i(floor(coord)) & vec2(63), u32(cells_per_tile * 64.0));
    let twinkle = saturate(3.0 * sin(TAU * (cycle(150.0) + random_values.z)) - 2.0);
    if random_values.w >= chance || twinkle == 0.0 {
        return 0.0;
    }
    let offset = fract(coord) - 0.3 - 0.4 * random_values.xy;
    // From cells to pixels, by the inverse of the screen-space Jacobian of `coord`.
    let across = along_wind(pixel.across) * cells_per_tile;
    let down = along_wind(pixel.down) * cells_per_tile;
    let area = across.x * down.y - across.y * down.x;
    let pixels = abs(vec2f(offset.x * down.y - offset.y * down.x, across.x * offset.y - across.y * offset.x)) / max(abs(area), 1e-12);
    let max_radius = 0.3 / max(length(across) + length(down), 1e-6);
    // A star fits its cell, and is at most 1.4% of the screen's height.
    let radius = min(max_radius, 0.014 / water.pixel_size.y) * twinkle;
    let star = sqrt(pixels.x) + sqrt(pixels.y) - sqrt(radius);
    return saturate(0.5 - 1.5 * star) * saturate(radius - 1.0);
}

// Foam where the water meets the scene: a solid rim, and broken lines that ripple outward.
fn contact_foam(contact: f32, ragged: f32) -> f32 {
    let out = min(contact / max(water.contact, 1e-4), 4.0) + 0.7 * (ragged - 0.5);
    let rim = aastep(0.55 - out);
    let band = abs(fract(0.6 * out * water.lines - cycle(200.0)) - 0.5);
    let width = 0.26 * (1.0 - out / 2.2) + 0.5 * (ragged - 0.55);
    let lines = aastep(min(width - band, 2.2 - out)) * f32(water.lines > 0.0);
    return max(rim, 0.8 * lines) * f32(water.contact > 0.0);
}

// A scalloped rim on the water's edge, and lines that follow the coast, travel in and break up.
fn shore_foam(pixel: Pixel, ragged: f32, gaps: f32) -> f32 {
    let edge = min(pixel.shore.edge, 1e3);
    let width = (0.12 + 0.9 * sqrt(min(water.surf.z, 2.0))) * water.shore.x;
    let rim = aastep(width * (2.4 * ragged - 0.2) - edge) * f32(water.shore.x > 0.0);
    let out = min(edge / max(water.shore.w, 1e-3), 2.0);
    let band = abs(fract(water.lines * sqrt(out) * 1.5 + cycle(110.0) + 0.22 * ragged) - 0.5);
    let thickness = min(0.11, 1.1 * (gaps - 0.44) + 0.16 * (0.5 - out)) - 0.14 * out * out * out;
    let lines = aastep(thickness - band) * saturate(10.0 - 10.0 * out) * f32(water.lines * water.shore.w > 0.0) * saturate(1.0 - 3.0 * pixel.shore.stirred);
    return max(rim, 0.85 * lines);
}

// Spirals of foam, one to a cell, that wind up as `amount` grows from 0 to 1.
fn curls(pixel: Pixel, amount: f32) -> f32 {
    let coord = (along_wind(pixel.rest) + water.pattern_offset) * 1.25;
    let random_values = hash4(vec2i(floor(coord)) % vec2(80), 9u);
    let offset = (fract(coord) - 0.4 - 0.2 * random_values.xy) * vec2f(1.0, select(1.0, -1.0, random_values.z < 0.5));
    let radius = length(offset) / (0.24 + 0.14 * random_values.w);
    let turn = 1.7 * radius + atan2(offset.y, offset.x + 1e-9) / TAU + random_values.x + cycle(20.0);
    // How far along its arm the nearest point lies. The arm tapers to both ends.
    let along = radius + (round(turn) - turn) / 1.7;
    let half_width = 0.27 * saturate(3.0 * (amount * 0.85 - along)) * saturate(0.5 + 2.0 * along);
    let edge = 9.0 * pixel.blur * water.pattern_scale + 1e-5;
    return thin_line(abs(round(turn) - turn), half_width, edge) * saturate(2.0 - 4.0 * edge);
}

fn shade(pixel: Pixel, vertex: Vertex) -> vec3f {
    let range = length(pixel.position);
    let blur = length(pixel.across + pixel.down) * water.pattern_scale;
    // Two scales of pattern. The coarse one, a slow drift and the waves distort the fine one.
    let drift = vec2f(sin(TAU * cycle(30.0)), cos(TAU * cycle(23.0)));
    let broad = read_patterns(pixel, vec2f(7.0, 10.0) / 64.0, vec2f(cycle(2.0), 0.0));
    let fine = read_patterns(pixel, vec2f(0.5, 0.625), 0.1 * (broad.gb - 0.5) + 0.012 * drift + 0.04 * pixel.smooth_normal.xz);

    let unmasked = view_mask(pixel);
    let waves = TAU * (vec2f(cycle(170.0), cycle(131.0)) + 3.0 * fine.gb);
    let refracted = refraction(pixel, vec3f(sin(waves.x), 0.0, cos(waves.y)) * (0.6 * water.wobble * unmasked));

    // The palette: by distance, then by height in bands that give way to a gradient far off.
    let far = 1.0 - exp(-2.0 * range / water.far_distance);
    let rise = pixel.rise + (0.4 - 0.3 * water.gale) * (fine.b - 0.5) + 0.6 * pixel.crest + 0.55 * pixel.shore.standing.z + 1.2 * water.gale * pixel.chop.z;
    let high = mix(dot(aasteps(rise - vec2f(0.35, 0.8), rise), vec2f(0.45, 0.55)), smoothstep(0.0, 1.1, rise), 0.2);
    let low = mix(aasteps(vec2f(-0.15 - rise), rise).x, 1.0 - smoothstep(-0.9, 0.1, rise), 0.4);
    var colour = mix(water.near_colour, water.far_colour, far);
    colour = mix(colour, water.trough_colour, 0.85 * low * (1.0 - 0.45 * far));
    colour = mix(colour, water.crest_colour, 0.9 * high * (1.0 - 0.55 * far));
    var ridge = 0.0;
    if water.gale > 0.0 {
        // In a gale every wave is drawn: a dark face, a pale top, and a white line along its ridge.
        // The great waves are two more tones under those.
        let swell = dot(pixel.smooth_normal.xz, water.wind_heading) + 0.35 * pixel.chop.z;
        colour *= 1.0 + water.gale * dot(aasteps(vec2f(-0.04 - swell, swell - 0.12), swell), vec2f(0.3, -0.3));
        let facing = dot(0.7 * pixel.smooth_normal.xz - pixel.chop.xy, pixel.to_viewer.xz);
        let top = pixel.chop.z + 0.3 * pixel.crest + 0.04 * pixel.rise;
        colour = mix(colour, 0.4 * water.trough_colour, 0.6 * water.gale * aastep(facing - 0.07) * (1.0 - 0.5 * high));
        colour = mix(colour, water.crest_colour, 0.55 * water.gale * aastep(min(top - 0.05, facing + 0.03)));
        ridge = water.gale * thin_line(abs(facing + 0.03), min(0.35 * (top - 0.05), 0.022), fwidth(facing));
    }
    let backlit = saturate(0.55 - 0.45 * dot(pixel.to_viewer.xz, water.sun_direction.xz));
    let face = saturate(4.0 * dot(pixel.smooth_normal.xz, pixel.to_viewer.xz));
    colour = mix(colour, water.subsurface_colour, water.subsurface * backlit * face * saturate(pixel.rise + pixel.crest) * (1.0 - 0.6 * far));
    var shallow = 0.0;
    if refracted.path < OPAQUE_PATH {
        shallow = exp(-2.0 * (0.75 * refracted.depth + 0.1 * refracted.path) / water.shallow_depth);
        colour = mix(colour, water.shallow_colour, sqrt(shallow));
    }

    if HAS_COAST {
        // A breaker's face is a band of the crest's colour, with the trough's under its lip.
        let steep = pixel.shore.face * saturate(4.0 * length(pixel.smooth_normal.xz));
        colour = mix(colour, water.subsurface_colour, 0.75 * aastep(steep + 0.3 * (fine.b - 0.5) - 0.4));
        colour = mix(colour, water.trough_colour, 0.8 * aastep(-0.2 - steep));
    }

    // Wakes and rings are pale on their near faces and dark on their far ones.
    if HAS_OBJECTS || IS_DISTURBED || HAS_COAST {
        let tilt = -dot(pixel.wake, pixel.to_viewer.xz + vec2f(0.2, 0.1));
        let edges = aasteps(vec2f(tilt - 0.045, -0.06 - tilt), tilt);
        colour = mix(colour, mix(water.crest_colour, water.foam_colour, 0.2), 0.6 * edges.x) * (1.0 - 0.12 * edges.y);
    }

    // The cell pattern: pale lines over a darker copy of themselves. It shows in drifting patches
    // and on the backs of waves, and its lines thin away to nothing between them.
    var patchiness = water.cell_pattern + 2.6 * (broad.b - 0.5) + 0.2 * pixel.rise + 0.9 * (fine.g - 0.5) - 0.42 - 1.5 * water.gale - 1.5 * water.rain - 3.0 * pixel.whitewater - 5.0 * length(pixel.wake);
    if HAS_SITE {
        patchiness -= 1.5 * saturate(2.0 - pixel.shore.edge / (1.5 * water.shore.w + 1.0)) + 6.0 * pixel.shore.speed + 3.0 * abs(pixel.shore.face);
    }
    let thickness = min(0.3 * patchiness, 0.018 + 0.03 * patchiness) - 1.1 * max(blur - 0.02, 0.0);
    let netted = f32(water.cell_pattern > 0.0);
    if FULL_SHADING {
        let under = read_patterns(pixel, vec2f(0.5, 0.625), 0.1 * (broad.gb - 0.5) - 0.012 * drift + vec2f(0.37, 0.21));
        colour *= 1.0 - 0.13 * netted * (1.0 - water.gale) * aastep(0.215 + 0.4 * thickness - 2.0 * blur - under.a);
    }
    var net = 0.92 * netted * aastep(0.145 + thickness - fine.a);
    if HAS_RIVERS {
        // Dark and pale streaks show a river's current.
        colour *= 1.0 - 0.12 * aastep(0.43 - pixel.streaks.y);
        net = max(net, 0.8 * aastep(pixel.streaks.x - 0.68 + 0.07 * min(pixel.shore.turbulence, 1.0)));
    }

    if HAS_RAIN {
        net = max(net, 0.8 * drawn_rain(pixel.rest, pixel.blur));
    }
    colour = under_sky(colour);

    // Unlit water takes the light's colour, but neither shadows nor shading.
    var sunshine = 0.75;
    if water.lit != 0u {
        let sunward = dot(pixel.smooth_normal, water.sun_direction) - water.sun_direction.y;
        sunshine = (0.62 + 0.25 * smoothstep(-0.06, -0.03, sunward)) * (0.25 + 0.75 * smoothstep(0.3, 0.7, sun_visibility(pixel.position)));
    }
    sunshine *= 0.6 + 0.4 * smoothstep(0.5, 0.6, cloud_visibility(pixel.position));
    var light = (water.sun_irradiance * sunshine + water.sky_irradiance) / PI;
    var streaks = vec3f(0.0);
    if HAS_LIGHTS {
        // Lamps make pools of light in two steps, and their reflections are solid strokes.
        var smoothed = pixel;
        smoothed.normal = safe_normalize(mix(pixel.smooth_normal, pixel.normal, 0.6));
        smoothed.variance = 0.0;
        let lamps = lamplight(smoothed, refracted.path, 0.006);
        let pool = lamps.diffuse + 3.0 * lamps.glow;
        let unit = max(dot(light, LUMA), 1e-9);
        let strength = dot(pool, LUMA) / unit;
        light += pool / max(strength, 1e-6) * (0.8 * aastep(sqrt(strength) - 0.22) + 1.4 * aastep(sqrt(strength) - 0.5));
        let shine = dot(lamps.glints, LUMA) / unit;
        streaks = lamps.glints / max(shine, 1e-6) * (5.0 * aastep(sqrt(shine) - 0.33));
    }
    var radiance = colour * light;
    if shallow > 0.0 {
        // The bed shows through shallow water, tinted more the deeper it lies.
        let bed = refracted.colour * mix(1.5 * water.shallow_colour, vec3f(1.0), shallow * shallow);
        radiance = mix(radiance, bed, 0.85 * sqrt(shallow) * saturate(4.0 * shallow) * (1.0 - saturate(max(2.0 * abs(pixel.shore.face), 0.6 * pixel.shore.stirred))));
    }
    radiance = mix(radiance, mix(water.crest_colour, water.foam_colour, 0.7) * light, net);

    let normal = safe_normalize(mix(vec3f(0.0, 1.0, 0.0), mix(pixel.smooth_normal, pixel.normal, 0.2), water.perturbation));
    let gloss = read_gloss(pixel, normal);
    if REFLECTS && gloss.a * unmasked > 0.0 {
        radiance = mix(radiance, gloss.rgb * reflection(pixel, normal, 0.05), gloss.a * unmasked);
    }

    // The sun's path is flecks of plain white, with stars scattered round it.
    let halfway = safe_normalize(water.sun_direction + pixel.to_viewer);
    let glint = aastep(dot(mix(pixel.smooth_normal, pixel.normal, 0.8), halfway) - 1.0 + 0.004 * water.sparkles);
    let chance = water.sparkles * (0.2 + 0.8 * pow(saturate(halfway.y), 24.0));
    var stars = sparkles(pixel, 0.5, chance);
    // The small ones are under a pixel wide once their cells are.
    if FULL_SHADING && blur < 0.075 {
        stars = max(stars, sparkles(pixel, 4.0, 0.5 * chance));
    }
    let shine = max(0.8 * glint * f32(water.sparkles > 0.0), stars) * saturate(4.0 * sunshine - 1.0);
    radiance = mix(radiance, max(1.5 * water.sun_irradiance / PI, radiance), shine);
    radiance = max(radiance, streaks);

    // Crest foam is solid while it is fresh, and then opens into the holes of the cell pattern.
    var accumulated = read_foam(pixel);
    let distant = scattered_share(pixel);
    var scattered = 0.0;
    if distant > 0.0 {
        scattered = distant * smoothstep(0.15, 0.4, scattered_whitecaps(pixel, accumulated));
        accumulated *= 1.0 - distant;
    }
    let holes = mix(fine.a - 0.15, 1.0 - fine.r, f32(water.has_foam_image));
    let crest = aastep((0.3 - 0.08 * water.gale) * accumulated.x + (0.36 + 0.5 * water.gale) * accumulated.y - 0.13 - holes + 0.25 * (fine.g - 0.5)) * saturate(10.0 * accumulated.x);
    var foam = max(max(crest, scattered), ridge);
    if HAS_OBJECTS || HAS_SITE {
        foam = max(foam, aastep(0.62 * pixel.whitewater * pixel.whitewater - 0.03 - mix(holes, 1.5 * (0.68 - pixel.streaks.x), pixel.shore.river_share) + 0.3 * (fine.g - 0.5)) * saturate(12.0 * pixel.whitewater));
    }
    if HAS_OBJECTS || water.has_depth_contact != 0u {
        foam = max(foam, contact_foam(refracted.contact, fine.g));
    }
    if water.gale * accumulated.x > 0.3 {
        // Curls peel off the edges of whitecaps.
        foam = max(foam, curls(pixel, saturate(4.0 * (water.gale * accumulated.x - 0.3))));
    }
    if HAS_LAYERS && water.peak_threshold < 1.0 {
        foam = max(foam, aastep(pixel.over_threshold));
    }
    if HAS_SITE {
        foam = max(foam, shore_foam(pixel, fine.b, broad.g));
    }
    if SUBMERGED && pixel.is_below {
        return from_below(pixel, safe_normalize(mix(pixel.smooth_normal, pixel.normal, 0.4)), 0.01, max(foam, 0.7 * net));
    }
    return apply_fog(pixel, mix(radiance, water.foam_colour * light, foam));
}
