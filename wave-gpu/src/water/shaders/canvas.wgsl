// For the passes that fill a texture. `filler.rs` writes their entry points.

// Its width and height, and which layer it is.
@group(1) @binding(0) var<uniform> canvas: vec4u;

struct Texel {
    // The texel's centre, in texels and as a share of the canvas.
    place: vec2f,
    uv: vec2f,
}

fn texel_at(place: vec2f) -> Texel {
    return Texel(place, place / vec2f(canvas.xy));
}

// One triangle over the whole canvas.
@vertex
fn cover_screen(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}
