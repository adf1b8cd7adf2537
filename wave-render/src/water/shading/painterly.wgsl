// The cartoon style's painterly finish: its palette as soft washes, under dabs of a brush. Its numbers
// are art direction, and were set by eye.

#import gpu/math.wgsl
#import host/shadow.wgsl
#import water/common.wgsl
#import water/mesh/vertex.wgsl
#import water/shading/foam.wgsl
#import water/shading/gloss.wgsl
#import water/shading/lighting.wgsl
#import water/shading/pixel.wgsl
#import water/shading/rain.wgsl
#import water/shading/reflection.wgsl
#import water/shading/refraction.wgsl
#import water/underwater/underside.wgsl
#const BROAD_TILE, HAS_RAIN, REFLECTS, SUBMERGED

// A dab is about this share of its distance wide, so that all are alike on the screen.
const DAB_SIZE = 0.045;

// The dab in one cell of a grid that is 2^level metres wide along the wind, and twice that across it.
// XYZ: three numbers from -1 to 1. W: how much of the pixel it covers.
fn dab(pixel: Pixel, level: f32, wobble: vec2f, seed: u32) -> vec4f {
    let scale = exp2(-level) * vec2f(1.0, 0.5);
    var coord = (to_wind_axes(pixel.rest) + water.streak_offset * BROAD_TILE) * scale + 0.43 * f32(seed) + wobble;
    coord.y += 0.5 * floor(coord.x);
    let random_values = hash4(vec2i(floor(coord)) & (vec2i(BROAD_TILE * scale) - 1), seed + 2u * u32(level + 8.0));
    let offset = fract(coord) - 0.42 - 0.16 * random_values.xy;
    let width = length(pixel.long_side) * scale.x;
    let cover = saturate((0.41 - length(offset)) / (0.07 + width)) * saturate(2.2 - 4.0 * width);
    return vec4f(2.0 * random_values.zwx - 1.0, cover);
}

// Two coats of dabs at the size that suits the distance. Each fades in and out as that size doubles.
fn dabs(pixel: Pixel, wobble: vec2f) -> vec3f {
    let wanted = clamp(log2(DAB_SIZE * mix(pixel.blur / water.pixel_size.y, length(pixel.position), water.perspective)), -2.0, 9.0);
    var paint = vec3f(0.0);
    for (var coat = 0u; coat < 4u; coat++) {
        let level = floor(wanted) + f32(1u - coat / 2u);
        let one = dab(pixel, level, wobble, coat & 1u);
        paint = mix(paint, one.xyz, one.w * saturate(2.0 - 2.0 * abs(level - wanted)));
    }
    return paint;
}

fn shade(pixel: Pixel, vertex: Vertex) -> vec3f {
    let range = length(pixel.position);
    let wash = read_patterns(pixel, vec2f(14.0, 10.0) / 64.0, vec2f(cycle(2.0), 0.0));
    let bristles = read_patterns(pixel, vec2f(3.0, 0.5), vec2f(0.0));
    let paint = dabs(pixel, 0.5 * (bristles.gb - 0.5));
    let unmasked = view_mask(pixel);
    let refracted = refraction(pixel, vec3f(paint.y, 0.0, paint.z) * (water.wobble * unmasked));

    // One wash runs from the trough's colour to the crest's. Each dab takes it from a little higher or lower.
    let far = 1.0 - exp(-1.2 * range / water.far_distance);
    let tilt = dot(pixel.smooth_normal.xz - pixel.wake, pixel.to_viewer.xz);
    let tone = 0.6 * pixel.rise + 0.7 * pixel.crest + 0.4 * pixel.shore.standing.z - 1.1 * tilt + 0.8 * (wash.g - 0.5) + 0.42 * paint.x;
    var colour = mix(water.near_colour, water.far_colour, far);
    colour = mix(colour, 0.7 * water.trough_colour + vec3f(0.02, 0.0, 0.02), smoothstep(0.0, 0.8, -tone));
    colour = mix(colour, water.crest_colour, 0.9 * smoothstep(0.0, 1.0, tone));
    let face = saturate(4.0 * tilt) * saturate(pixel.rise + pixel.crest + pixel.shore.face);
    colour = mix(colour, water.subsurface_colour, water.subsurface * saturate(face + 0.25 * paint.y));
    let shallow = exp(-2.0 * (0.75 * refracted.depth + 0.1 * refracted.path) / water.shallow_depth);
    colour = mix(colour, water.shallow_colour, sqrt(shallow));
    // Thin paint lets the paper through.
    colour = under_sky(mix(colour, vec3f(0.5, 0.52, 0.5), 0.13 + 0.12 * (bristles.g - 0.5) + 0.04 * paint.z));

    let shadow = select(1.0, 0.4 + 0.6 * sun_visibility(pixel.position), water.lit != 0u);
    let sunshine = shadow * (0.5 + 0.5 * cloud_visibility(pixel.position));
    // A dab reflects as one flat facet.
    var facet = pixel;
    facet.normal = safe_normalize(mix(vec3f(0.0, 1.0, 0.0), pixel.smooth_normal, sqrt(water.perturbation)) + vec3f(paint.y, 0.0, paint.z) * 0.13);
    facet.variance = 0.0;
    let lamps = lamplight(facet, refracted.path, 0.012);
    let light = (water.sun_irradiance * (0.7 * sunshine) + water.sky_irradiance) / PI + 4.0 * lamps.diffuse;
    let bed = refracted.colour * mix(1.5 * water.shallow_colour, vec3f(1.0), shallow * shallow);
    var radiance = mix(colour * light, bed, 0.75 * sqrt(shallow) * saturate(4.0 * shallow) * (1.0 - 0.6 * pixel.shore.stirred));
    if REFLECTS {
        radiance = mix(radiance, reflection(pixel, facet.normal, 0.12), min(2.0 * read_gloss(pixel, facet.normal).a, 0.6) * unmasked);
    }
    let shine = glitter(facet, water.sun_direction, 0.012, 1.0) * (2.0 * water.sparkles * sunshine);
    radiance = mix(radiance, max(1.1 * water.sun_irradiance / PI, radiance), smoothstep(0.03, 0.35, shine));
    radiance += 2.0 * (lamps.glints + lamps.glow);

    // Foam is a dry brush over the rest.
    let lace = foam_cover(pixel, refracted.contact);
    var foam = smoothstep(0.15, 0.9, (0.6 * lace.cover + 0.75 * lace.bubbles) * (1.0 + 0.45 * paint.z + 0.9 * (bristles.g - 0.5)));
    if HAS_RAIN {
        foam = max(foam, 0.3 * drawn_rain(pixel.rest, pixel.blur + 0.03));
    }
    if SUBMERGED && pixel.is_below {
        return from_below(pixel, facet.normal, 0.1, foam);
    }
    return apply_fog(pixel, mix(radiance, water.foam_colour * light * (0.95 - 0.2 * lace.hollow), foam));
}
