// Reflections: screen-space, planar, and of the environment map where those find nothing.

#import gpu/math.wgsl
#import water/common.wgsl
#import water/host/scene.wgsl
#import water/host/trace.wgsl
#import water/shading/lighting.wgsl
#import water/shading/pixel.wgsl
#binding clamped, mirror
#const BEARING_COLUMNS, BEARING_ROWS, HAS_BEARINGS, REFLECTS, REFLECTS_MIRROR, REFLECTS_SCREEN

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

// Whether a ray's path on the screen may cross anything. `mirror` holds the map of `bearings.wgsl`.
fn may_hit(pixel: Pixel, ray: vec3f) -> bool {
    if !HAS_BEARINGS {
        return true;
    }
    let cells = vec2f(BEARING_COLUMNS, BEARING_ROWS);
    let direction = water.to_clip * vec4f(ray, 0.0);
    let path = (direction.xy - uv_to_clip(pixel.uv) * direction.w) * cells;
    let up = path.y * row_direction();
    let bearing = bearing_of(path.x, up);
    let spans = textureLoad(mirror, vec2i(min(pixel.uv, vec2f(0.9999)) * cells), 0);
    return up <= 0.0 || any((vec2f(bearing) >= spans.xz) & (vec2f(bearing) <= spans.yw));
}

fn reflection(pixel: Pixel, normal: vec3f, spread: f32) -> vec3f {
    if !REFLECTS {
        return vec3f(0.0);
    }
    var ray = reflect(-pixel.to_viewer, normal);
    ray.y = abs(ray.y);
    var hit = vec4f(0.0);
    // Rough water scatters most of its rays past any one thing.
    let coherence = saturate(1.0 - 6.0 * spread * spread);
    if REFLECTS_SCREEN && pixel.range < water.near_range && coherence > 0.0 && may_hit(pixel, ray) {
        hit = trace_scene(pixel, ray) * saturate(4.0 - 4.0 * pixel.range * water.inverse_near_range);
    } else if REFLECTS_MIRROR {
        hit = planar_reflection(pixel, ray);
    }
    hit *= coherence;
    return sky_radiance(ray, spread) * (1.0 - hit.a) + hit.rgb;
}
