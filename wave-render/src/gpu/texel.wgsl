// The argument of a texture pass's function.

// The centre of the texel to fill, in texels and in texture coordinates.
struct Texel {
    centre: vec2f,
    uv: vec2f,
}
