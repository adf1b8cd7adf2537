// Reads the copy of the host's scene.

#import gpu/math.wgsl
#import water/common.wgsl
#binding scene_copy

// Metres of water that hide anything.
const OPAQUE_PATH = 1e4;
// The range of a texel that shows only sky.
const SKY_RANGE = 1e9;

fn clip_to_uv(clip: vec4f) -> vec2f {
    return clip.xy / max(clip.w, 1e-4) * vec2f(0.5, -0.5) + 0.5;
}

// Texture coordinates on the screen, and distance along the view.
fn project(position: vec3f) -> vec3f {
    return vec3f(clip_to_uv(water.to_clip * vec4f(position, 1.0)), dot(position, water.forward));
}

struct SceneTexel {
    colour: vec3f,
    position: vec3f,
    // Distance along the view, which is huge for the sky.
    range: f32,
}

// Unpacks what `scene_copy.wgsl` packed.
fn read_scene(uv: vec2f) -> SceneTexel {
    let within = clamp(uv, vec2f(0.0), vec2f(0.9999));
    let texel = textureLoad(scene_copy, vec2i(within * water.scene_size), 0).xy;
    let depth = bitcast<f32>(texel.y);
    if depth == water.far_depth {
        return SceneTexel(vec3f(0.0), vec3f(0.0, SKY_RANGE, 0.0), SKY_RANGE);
    }
    let digits = (vec3(texel.x) >> vec3(0u, 9u, 18u)) & vec3(511u);
    let colour = vec3f(digits) * (exp2(f32(texel.x >> 27u) - 15.0) / 511.0);
    let point = water.from_clip * vec4f(uv_to_clip(within), depth, 1.0);
    let position = point.xyz / max(point.w, 1e-9);
    return SceneTexel(colour, position, dot(position, water.forward));
}
