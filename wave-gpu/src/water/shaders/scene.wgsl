// What the water takes from the host's frame: what is under it, what it mirrors, shadow and fog.

@group(2) @binding(2) var shadow_map: texture_depth_2d;
@group(2) @binding(3) var mirror: texture_2d<f32>;
@group(2) @binding(4) var dome: texture_2d<f32>;

// What a pixel of water has behind it.
struct Below {
    colour: vec3f,
    // Metres of water between the pixel and that, and over that.
    path: f32,
    depth: f32,
    // Metres to the nearest place where something meets the water.
    contact: f32,
}

fn is_under(solid: Solid, pixel: Pixel) -> bool {
    return solid.range > pixel.range && solid.position.y < pixel.position.y + 0.01;
}

fn contact_distance(pixel: Pixel, solid: Solid) -> f32 {
    return min(distance(solid.position, pixel.position), BOTTOMLESS);
}

// A hull that curves under hides from the straight ray, so this looks a little ahead on each side.
fn contact_nearby(pixel: Pixel) -> f32 {
    let ahead = -pixel.to_viewer.xz * (water.contact * inverseSqrt(max(1.0 - pixel.to_viewer.y * pixel.to_viewer.y, 1e-4)));
    var nearest = BOTTOMLESS;
    for (var side = -0.7; side < 1.0; side += 1.4) {
        let probe = vec3f(0.7 * ahead.x - side * ahead.y, 0.0, 0.7 * ahead.y + side * ahead.x);
        let solid = read_scene(project(pixel.position + probe).xy);
        if solid.range < SKY {
            nearest = min(nearest, contact_distance(pixel, solid));
        }
    }
    return nearest;
}

// `sway` is how far the image of something a metre behind the surface is shifted. A shifted ray
// counts only if it finds something under the water, so nothing above it leaves a ghost.
fn look_below(pixel: Pixel, sway: vec3f) -> Below {
    var below = Below(vec3f(0.0), BOTTOMLESS, BOTTOMLESS, pixel.contact);
    // Water clears from the end of the near range inward, so that the cheap path begins unseen.
    var clearness = saturate(4.0 - 4.0 * pixel.range * water.per_near_range);
    if SITE {
        clearness = max(clearness, saturate(4.0 - 0.1 * pixel.shore.column));
    }
    if clearness == 0.0 {
        return below;
    }
    if REFINED && water.has_objects == 0u && pixel.footprint < 0.5 * water.contact {
        below.contact = contact_nearby(pixel);
    }
    var solid = read_scene(pixel.uv);
    if solid.range >= SKY {
        return below;
    }
    // What is in front can only be an edge, under multisampling or in a smaller copy.
    let is_behind = solid.range > pixel.range - 0.02;
    let straight = select(BOTTOMLESS, contact_distance(pixel, solid), is_behind);
    if water.has_objects == 0u {
        below.contact = min(below.contact, straight) / clearness;
        // A site's own shores have their own foam.
        if SITE {
            below.contact += max(water.contact * 3.0 - pixel.shore.column, 0.0) * 4.0;
        }
    }

    let shifted = read_scene(project(pixel.position + sway * min(straight, 2.5)).xy);
    if is_under(shifted, pixel) {
        solid = shifted;
    } else if !is_behind || shifted.range >= SKY {
        return below;
    }
    below.colour = solid.colour;
    below.path = contact_distance(pixel, solid) / clearness;
    below.depth = max(pixel.position.y - solid.position.y, 0.0) / clearness;
    return below;
}

// `spread` is the width of the cone, in radians. A ray that points down would strike another wave
// and come back up, so it is bent there.
fn sky_radiance(ray: vec3f, spread: f32) -> vec3f {
    let level = log2(max(spread * DOME_SIZE * 0.3, 1.0));
    return textureSampleLevel(dome, clamped, dome_uv(vec3f(ray.x, abs(ray.y), ray.z)), level).rgb;
}

// Marches in ever longer steps to the first thing above the water that the ray passes behind.
fn screen_reflection(pixel: Pixel, ray: vec3f) -> vec4f {
    let growth = pow(300.0, 1.0 / f32(REFLECTION_STEPS));
    let start = water.to_clip * vec4f(pixel.position, 1.0);
    let onward = water.to_clip * vec4f(ray, 0.0);
    var near = 0.0;
    var far = 0.15 + 0.01 * abs(pixel.range);
    var found = false;
    for (var stride = 0; stride < REFLECTION_STEPS && !found; stride++) {
        let clip = start + onward * far;
        if max(abs(clip.x), abs(clip.y)) >= clip.w {
            return vec4f(0.0);
        }
        // Most steps meet only sky or what is further off, which the raw depth shows.
        let uv = clip_to_uv(clip);
        let depth = bitcast<f32>(textureLoad(scene, vec2i(uv * water.scene_size), 0).y);
        if depth != water.far_depth && (depth * clip.w < clip.z) == (water.far_depth != 0.0) {
            found = dot(pixel.position + ray * far, water.forward) - read_scene(uv).range < 1.5 * (far - near) + 0.5;
        }
        if !found {
            near = far;
            far *= growth;
        }
    }
    if !found {
        return vec4f(0.0);
    }
    for (var halving = 0; halving < 4; halving++) {
        let middle = 0.5 * (near + far);
        let at = project(pixel.position + ray * middle);
        if at.z > read_scene(at.xy).range {
            far = middle;
        } else {
            near = middle;
        }
    }
    let at = project(pixel.position + ray * far);
    let solid = read_scene(at.xy);
    let margin = 0.5 - abs(at.xy - 0.5);
    let is_above = solid.position.y > pixel.position.y - 0.05;
    let trust = saturate(16.0 * min(margin.x, margin.y)) * saturate(2.0 - (at.z - solid.range) / (0.4 + 0.1 * far));
    return vec4f(solid.colour, 1.0) * trust * f32(is_above);
}

// The mirror shows a flat sea's reflection. A tilted ray is taken to meet what it reflects a few
// metres on, and reads the mirror where that point's image is.
fn planar_reflection(pixel: Pixel, ray: vec3f) -> vec4f {
    let met = pixel.position + ray * (1.5 + min(0.04 * abs(pixel.range), 3.0));
    let image = vec3f(met.x, 2.0 * water.level - met.y, met.z);
    // From a crest, the mirror would also show what stands between it and the eye.
    let trust = saturate(1.4 - 2.0 * (pixel.position.y - water.level));
    if trust == 0.0 {
        return vec4f(0.0);
    }
    return trust * textureSampleLevel(mirror, clamped, project(image).xy, 0.0);
}

fn reflected(pixel: Pixel, normal: vec3f, spread: f32) -> vec3f {
    if !REFLECTS {
        return vec3f(0.0);
    }
    var ray = reflect(-pixel.to_viewer, normal);
    ray.y = abs(ray.y);
    var solid = vec4f(0.0);
    if REFLECTS_SCREEN && pixel.range < water.near_range {
        solid = screen_reflection(pixel, ray) * saturate(4.0 - 4.0 * pixel.range * water.per_near_range);
    } else if REFLECTS_MIRROR {
        solid = planar_reflection(pixel, ray);
    }
    // Rough water scatters most of its rays past any one thing.
    solid *= saturate(1.0 - 6.0 * spread * spread);
    return sky_radiance(ray, spread) * (1.0 - solid.a) + solid.rgb;
}

// 1 in the sun and 0 in the host's shadow.
fn sunlit(position: vec3f) -> f32 {
    if water.has_shadow == 0u {
        return 1.0;
    }
    let clip = water.to_shadow * vec4f(position, 1.0);
    if any(abs(clip.xyz) >= vec3f(clip.w)) {
        return 1.0;
    }
    return textureSampleCompareLevel(shadow_map, compared, clip_to_uv(clip), clip.z / clip.w);
}

fn fogged(pixel: Pixel, radiance: vec3f) -> vec3f {
    var fog = water.fog_colour;
    if fog.r < 0.0 {
        // Thin fog makes do with the mean sky, and saves a tap.
        fog = water.sky_irradiance / PI;
        let thick = saturate(50.0 * (0.98 - pixel.unfogged));
        if thick > 0.0 {
            let horizon = unit(vec3f(-pixel.to_viewer.x, 1e-6, -pixel.to_viewer.z));
            fog = mix(fog, textureSampleLevel(dome, clamped, dome_uv(horizon), 0.0).rgb, thick);
        }
    }
    // The cap keeps a half-float target finite.
    return min(mix(fog, radiance, pixel.unfogged), vec3f(6e4));
}
