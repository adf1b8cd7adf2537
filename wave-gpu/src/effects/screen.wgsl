// Heads every module of the effects and of the stage.

const PI = 3.14159265;

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    // The instance that was drawn, which picks a slice of a volume.
    @location(1) @interpolate(flat, either) slice: u32,
}

fn uv_to_clip(uv: vec2f) -> vec2f {
    return vec2f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y);
}

// One triangle over the whole target, on the far plane.
@vertex
fn cover_screen(@builtin(vertex_index) corner: u32, @builtin(instance_index) slice: u32) -> Screen {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Screen(vec4f(uv_to_clip(uv), 0.0, 1.0), uv, slice);
}
