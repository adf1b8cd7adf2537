// What water does to your own materials. Only the functions that the manual lists are for hosts.
// They take positions from the eye, in the host's axes and unit. Colours are linear.

#import host_axes
#import water/underwater/medium.wgsl
#binding trochoid_clamped, trochoid_levels, trochoid_materials, trochoid_pattern, trochoid_tiled, trochoid_wetness

struct TrochoidMaterials {
    // For each level of the wetness map: its least corner, and its texels in a metre.
    wetness: array<vec4f, 4>,
    // From a position to the still water map: an offset, and a scale.
    site: vec4f,
    // The eye's position in the caustics, in tiles.
    pattern: vec3f,
    per_tile: f32,
    // How far sideways the sun's light has come, for each metre of depth.
    slant: vec2f,
    // How far the caustics are carried, for each metre that the surface over them rises.
    sway: vec2f,
    // The factors by which the film and the damp have decayed since the last tick.
    decay: vec2f,
    // How far the user's image has scrolled, in tiles.
    scroll: vec2f,
    level: f32,
    contrast: f32,
    per_depth: f32,
    // Brings the pattern's mean to 1.
    gain: f32,
    wet: f32,
    // From 0 to 1, as a current carries the caustics.
    flow_phase: f32,
    cartoon: u32,
    has_image: u32,
    tide: f32,
    // How far the eye is under the surface, or 0 if it is not in water.
    eye_depth: f32,
    medium: TrochoidMedium,
}

// The water at a point of a surface.
struct TrochoidSoak {
    // Metres under the moving surface, and under still water. They are negative above it.
    depth: f32,
    still_depth: f32,
    // From 0 to 1: how dark with water the point is, and how glossy with a film of it.
    damp: f32,
    film: f32,
    // A river's velocity along x and z, in m/s.
    current: vec2f,
    // Metres across the pixel.
    footprint: f32,
    // From 0 to 1: white water that drains off a steep face which a wave has just left.
    runoff: f32,
}

fn trochoid_wetness_level(level: i32, position: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(trochoid_wetness));
    let mapping = trochoid_materials.wetness[level];
    let texel = (position - mapping.xy) * mapping.z;
    let from_middle = abs(texel / size.y - 0.5);
    let uv = (texel + vec2f(f32(level) * size.y, 0.0)) / size;
    let weight = saturate(9.0 * (0.48 - max(from_middle.x, from_middle.y)));
    return vec4f(textureSampleLevel(trochoid_wetness, trochoid_clamped, uv, 0.0).rgb, 1.0) * weight;
}

// Heights above still water. X: the surface. Y: the top of the film. Z: the top of the damp.
fn trochoid_wetness_at(position: vec2f) -> vec3f {
    let reach = max(abs(position.x), abs(position.y)) / f32(textureDimensions(trochoid_wetness).y);
    var sum = vec4f(0.0);
    for (var level = 0; level < 4; level++) {
        if sum.a < 1.0 && reach * trochoid_materials.wetness[level].z < 0.5 {
            sum += (1.0 - sum.a) * trochoid_wetness_level(level, position);
        }
    }
    return vec3f(sum.r, max(sum.gb * trochoid_materials.decay, sum.rr));
}

// Finds the water at a point. It takes derivatives, so call it in uniform control flow. `afloat` is
// for things that ride the waves, which are wet only a few centimetres above the waterline.
fn trochoid_soak(from_eye: vec3f, afloat: bool) -> TrochoidSoak {
    let position = trochoid_own_position(from_eye);
    return trochoid_soak_in_pixel(position, dpdx(position), dpdy(position), afloat);
}

// In the world's axes. `across` and `down` lead along the surface to the next pixels.
fn trochoid_soak_in_pixel(position: vec3f, across: vec3f, down: vec3f, afloat: bool) -> TrochoidSoak {
    // The width of a square of the pixel's area, with anisotropy limited to about 5.
    let footprint = sqrt(max(0.6 * length(cross(across, down)), 0.12 * max(dot(across, across), dot(down, down))));
    let uv = trochoid_materials.site.xy + position.xz * trochoid_materials.site.zw;
    let site = textureSampleLevel(trochoid_levels, trochoid_clamped, uv, 0.0);
    // The tide raises whatever stands at the sea's level.
    let tide = trochoid_materials.tide * saturate(1.0 - 20.0 * abs(site.r + site.g));
    let still_depth = trochoid_materials.level + tide + site.r + site.g - position.y;
    let wetness = trochoid_wetness_at(position.xz);
    let under = still_depth + select(wetness, wetness.rrr + vec3f(0.0, 0.03, 0.06), afloat);

    // Water climbs a few centimetres into anything porous.
    let edge = max(abs(across.y) + abs(down.y), 1e-3);
    let soft = edge + select(0.03, 0.0, trochoid_materials.cartoon != 0u);
    let damp = smoothstep(-soft, soft, under.z + 0.04) * (0.7 + 0.3 * smoothstep(-3.0 * soft, soft, under.y));
    let film = smoothstep(-soft, soft, under.y) * (1.0 - smoothstep(0.0, edge + 0.04, under.x));
    // Wet things look dark because the film traps light, and deep water traps none.
    let trapped = 1.0 - 0.75 * smoothstep(0.0, 0.5, under.x);
    let wet = trochoid_materials.wet;
    let normal = cross(across, down);
    let steep = saturate(2.0 - 2.5 * abs(normal.y) / max(length(normal), 1e-12));
    let draining = min(wet, 1.0) * steep * saturate(under.y - under.x - 0.6) * saturate(0.8 * under.y) * f32(under.x < 0.0);
    var runoff = 0.0;
    if draining > 0.0 {
        // The lines of the caustics, stretched and moving down, make its streams.
        let here = trochoid_materials.pattern + position * trochoid_materials.per_tile;
        let level = log2(footprint * trochoid_materials.per_tile * f32(textureDimensions(trochoid_pattern).x));
        let streams = trochoid_pattern_at(vec2f(2.0 * (here.x + here.z), trochoid_materials.flow_phase - 0.4 * trochoid_materials.per_tile * still_depth), level + 0.5).g;
        let gullies = trochoid_pattern_at(vec2f(0.125 * (here.x + here.z), 0.3), 3.0).g;
        runoff = 0.7 * smoothstep(1.6, 3.4, streams + 1.1 * gullies * draining + 0.4) * saturate(3.0 * draining);
    }
    return TrochoidSoak(under.x, still_depth, wet * damp * trapped, wet * film, site.ba, footprint, runoff);
}

// A base colour, darker and richer where it is wet, and white where water streams off it.
fn trochoid_wet_colour(soak: TrochoidSoak, colour: vec3f) -> vec3f {
    return mix(mix(colour, colour * (0.38 + 0.36 * colour), soak.damp), vec3f(0.85), soak.runoff);
}

// A perceptual roughness, lower where it is wet.
fn trochoid_wet_roughness(soak: TrochoidSoak, roughness: f32) -> f32 {
    return mix(roughness * (1.0 - 0.3 * soak.damp), min(roughness, 0.13), soak.film);
}

fn trochoid_pattern_at(tiles: vec2f, level: f32) -> vec3f {
    let texel = textureSampleLevel(trochoid_pattern, trochoid_tiled, tiles, level).rgb;
    return select(texel, texel.rrr, trochoid_materials.has_image != 0u) * trochoid_materials.gain;
}

// A second, larger layer varies the first, and hides its tile.
fn trochoid_layers(tiles: vec2f, level: f32) -> vec3f {
    let turned = vec2f(3.0 * tiles.x + 4.0 * tiles.y, 3.0 * tiles.y - 4.0 * tiles.x) / 8.0;
    let broad = trochoid_pattern_at(turned - trochoid_materials.scroll.yx, level + 0.5);
    let fine = trochoid_pattern_at(tiles + trochoid_materials.scroll, level);
    if trochoid_materials.cartoon != 0u {
        let line = smoothstep(1.35, 1.6 + 0.1 * level, fine.g * (0.75 + 0.25 * broad.g));
        return vec3f(0.9 + 0.5 * line);
    }
    return fine * (0.62 + 0.38 * broad);
}

// The share of the sun's direct light that reaches a point: multiply that light by this. `lit` is
// your shadow term, from 0 to 1, and it is all that is returned above the water.
fn trochoid_caustics(soak: TrochoidSoak, from_eye: vec3f, host_normal: vec3f, lit: f32) -> vec3f {
    let position = trochoid_own_position(from_eye);
    let normal = trochoid_own_direction(host_normal);
    let settings = trochoid_materials;
    let deep = soak.depth * settings.per_depth;
    let sharp = soak.footprint * settings.per_tile * f32(textureDimensions(trochoid_pattern).x);
    let level = log2(max(sharp, 0.7 + 3.0 * deep));
    // Light needs some depth to focus, and is soon scattered. Caustics also fade before they alias.
    let gathered = smoothstep(0.0, 0.07, soak.depth * settings.per_tile) * (1.0 - smoothstep(0.1, 1.0, deep));
    let strength = settings.contrast * gathered * saturate(2.0 - 60.0 * soak.footprint * settings.per_tile);
    if strength * lit <= 0.0 {
        return vec3f(lit);
    }

    // Where the light came through the surface, and where the water there rests.
    let rise = soak.depth - soak.still_depth;
    let carried = settings.sway * rise;
    let here = settings.pattern + (position + vec3f(carried.x, 0.0, carried.y)) * settings.per_tile;
    let entry = here.xz + settings.slant * (soak.still_depth * settings.per_tile);
    // Triplanar mapping, since light that grazes a steep face would stretch the pattern into streaks.
    let squares = normal * normal;
    let weights = max(squares * vec3f(1.0, 1.5, 1.0) - 0.28, vec3f(0.0));
    var sum = vec3f(0.0);
    if weights.y > 0.0 {
        // Flow mapping carries the pattern along a river.
        let drift = soak.current * settings.per_tile;
        let phase = fract(settings.flow_phase + vec2f(0.0, 0.5)) - 0.5;
        var pattern = trochoid_layers(entry - drift * phase.x, level);
        let flowing = saturate(10.0 * length(soak.current));
        if flowing > 0.0 {
            let other = trochoid_layers(entry - drift * phase.y + 0.37, level);
            pattern = mix(pattern, other, flowing * abs(2.0 * phase.x));
        }
        sum += weights.y * pattern;
    }
    if weights.x > 0.0 {
        sum += weights.x * trochoid_layers(here.zy, level);
    }
    if weights.z > 0.0 {
        sum += weights.z * trochoid_layers(here.xy, level);
    }
    let pattern = sum / max(weights.x + weights.y + weights.z, 1e-4);
    return lit * max(mix(vec3f(1.0), pattern, strength), vec3f(0.0));
}

// Whether there is water between a point and the eye.
fn trochoid_is_behind_water(soak: TrochoidSoak) -> bool {
    return soak.depth > 0.0 || trochoid_materials.eye_depth > 0.0;
}

// A colour as it looks through the water between it and the eye. The water fogs all that was drawn
// before it, so this is for what you draw afterwards.
fn trochoid_underwater_fog(soak: TrochoidSoak, from_eye: vec3f, colour: vec3f) -> vec3f {
    if !trochoid_is_behind_water(soak) {
        return colour;
    }
    let position = trochoid_own_position(from_eye);
    let range = max(length(position), 1e-6);
    let eye_depth = trochoid_materials.eye_depth;
    var wet_share = 1.0;
    if eye_depth <= 0.0 {
        wet_share = soak.depth / max(-position.y, soak.depth);
    } else if soak.depth < 0.0 {
        wet_share = eye_depth / (eye_depth - soak.depth);
    }
    let medium = trochoid_materials.medium;
    let scattered = trochoid_scattered(medium, position / range, eye_depth);
    return trochoid_through_water(medium, colour, range * wet_share, soak.depth, scattered);
}

// What to multiply the alpha of a see-through thing by, when it is blended over the water. It fades
// with the water's transmittance, and beyond the surface it shows only where that does not mirror.
fn trochoid_underwater_opacity(soak: TrochoidSoak, from_eye: vec3f) -> f32 {
    let clear = trochoid_underwater_fog(soak, from_eye, vec3f(1.0)) - trochoid_underwater_fog(soak, from_eye, vec3f(0.0));
    let climb = normalize(trochoid_own_position(from_eye) + 1e-9).y;
    var through = 1.0;
    if trochoid_materials.eye_depth <= 0.0 && soak.depth > 0.0 {
        through = 1.0 - pow(1.0 - min(abs(climb), 0.999), 5.0);
    } else if trochoid_materials.eye_depth > 0.0 && soak.depth < 0.0 {
        // Snell's window, with a rim that waves blur.
        through = smoothstep(0.4, 0.7, climb);
    }
    return through * sqrt(saturate(dot(clear, vec3f(0.2126, 0.7152, 0.0722))));
}
