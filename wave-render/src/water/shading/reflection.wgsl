// Reflections: screen-space, planar, and of the environment map where those find nothing.

#import water/common.wgsl
#import water/host/scene.wgsl
#import water/shading/lighting.wgsl
#import water/shading/pixel.wgsl
#binding clamped, mirror, scene_copy
#const REFLECTION_STEPS, REFLECTS, REFLECTS_MIRROR, REFLECTS_SCREEN

// A screen-space ray's last step is this many times as long as its first.
const MARCH_RANGE = 300.0;

// Marches in ever longer steps to the first thing above the water that the ray passes behind.
fn screen_reflection(pixel: Pixel, ray: vec3f) -> vec4f {
    let growth = pow(MARCH_RANGE, 1.0 / f32(REFLECTION_STEPS));
    let start = water.to_clip * vec4f(pixel.position, 1.0);
    let direction = water.to_clip * vec4f(ray, 0.0);
    var near = 0.0;
    var far = 0.15 + 0.01 * abs(pixel.range);
    var found = false;
    for (var stride = 0; stride < REFLECTION_STEPS && !found; stride++) {
        let clip = start + direction * far;
        if max(abs(clip.x), abs(clip.y)) >= clip.w {
            return vec4f(0.0);
        }
        // Most steps meet only sky or what is further off, which the raw depth shows.
        let uv = clip_to_uv(clip);
        let depth = bitcast<f32>(textureLoad(scene_copy, vec2i(uv * water.scene_size), 0).y);
        if depth != water.far_depth && (depth * clip.w < clip.z) == (water.far_depth != 0.0) {
            // A surface is taken to be about one step thick.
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
    let hit = read_scene(at.xy);
    let margin = 0.5 - abs(at.xy - 0.5);
    let is_above = hit.position.y > pixel.position.y - 0.05;
    // Fades at the screen's edges, and where the ray passed well behind what it found.
    let confidence = saturate(16.0 * min(margin.x, margin.y)) * saturate(2.0 - (at.z - hit.range) / (0.4 + 0.1 * far));
    return vec4f(hit.colour, 1.0) * confidence * f32(is_above);
}

// The mirror shows a flat sea's reflection. A tilted ray is taken to meet what it reflects a few
// metres on, and reads the mirror where that point's image is.
fn planar_reflection(pixel: Pixel, ray: vec3f) -> vec4f {
    let hit_point = pixel.position + ray * (1.5 + min(0.04 * abs(pixel.range), 3.0));
    let image = vec3f(hit_point.x, 2.0 * water.level - hit_point.y, hit_point.z);
    // From a crest, the mirror would also show what stands between it and the eye.
    let confidence = saturate(1.4 - 2.0 * (pixel.position.y - water.level));
    if confidence == 0.0 {
        return vec4f(0.0);
    }
    return confidence * vec4f(vec3f(water.light_scale), 1.0) * textureSampleLevel(mirror, clamped, project(image).xy, 0.0);
}

fn reflection(pixel: Pixel, normal: vec3f, spread: f32) -> vec3f {
    if !REFLECTS {
        return vec3f(0.0);
    }
    var ray = reflect(-pixel.to_viewer, normal);
    ray.y = abs(ray.y);
    var hit = vec4f(0.0);
    if REFLECTS_SCREEN && pixel.range < water.near_range {
        hit = screen_reflection(pixel, ray) * saturate(4.0 - 4.0 * pixel.range * water.inverse_near_range);
    } else if REFLECTS_MIRROR {
        hit = planar_reflection(pixel, ray);
    }
    // Rough water scatters most of its rays past any one thing.
    hit *= saturate(1.0 - 6.0 * spread * spread);
    return sky_radiance(ray, spread) * (1.0 - hit.a) + hit.rgb;
}
