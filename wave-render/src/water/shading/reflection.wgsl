// Reflections: screen-space, planar, and of the environment map where those find nothing.

#import water/common.wgsl
#import water/host/scene.wgsl
#import water/host/trace.wgsl
#import water/shading/lighting.wgsl
#import water/shading/pixel.wgsl
#binding clamped, mirror
#const REFLECTS, REFLECTS_MIRROR, REFLECTS_SCREEN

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
        hit = trace_scene(pixel, ray) * saturate(4.0 - 4.0 * pixel.range * water.inverse_near_range);
    } else if REFLECTS_MIRROR {
        hit = planar_reflection(pixel, ray);
    }
    // Rough water scatters most of its rays past any one thing.
    hit *= saturate(1.0 - 6.0 * spread * spread);
    return sky_radiance(ray, spread) * (1.0 - hit.a) + hit.rgb;
}
