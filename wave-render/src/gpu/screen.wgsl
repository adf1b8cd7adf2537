// The vertex shader of a full-screen pass.

#import gpu/math.wgsl

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    // The instance index, which picks a slice of a volume.
    @location(1) @interpolate(flat, either) slice: u32,
}

// One triangle over the whole target, at depth 0.
@vertex
fn cover_screen(@builtin(vertex_index) corner: u32, @builtin(instance_index) slice: u32) -> Screen {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Screen(vec4f(uv_to_clip(uv), 0.0, 1.0), uv, slice);
}
