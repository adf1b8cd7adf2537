// Traces a ray from the surface through the copy of the host's scene.

#import water/common.wgsl
#import water/host/scene.wgsl
#import water/shading/pixel.wgsl
#binding scene_copy
#const REFLECTION_STEPS

// A screen-space ray's last step is this many times as long as its first.
const MARCH_RANGE = 300.0;

// Marches in ever longer steps to the first thing above the water that the ray passes behind.
// It gives that colour, premultiplied by how far it is trusted.
fn trace_scene(pixel: Pixel, ray: vec3f) -> vec4f {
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
