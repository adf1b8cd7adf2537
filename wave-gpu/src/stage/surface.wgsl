// A point of a surface, ready to be lit, and its form in the G-buffer.

struct Surface {
    position: vec3f,
    normal: vec3f,
    colour: vec3f,
    roughness: f32,
    metallic: f32,
    translucency: f32,
    emission: vec3f,
    // The share of the sky's light that reaches it.
    openness: f32,
    // The normal without bumps, which shadows and caustics go by.
    face: vec3f,
}

fn matt(position: vec3f, normal: vec3f, colour: vec3f) -> Surface {
    return Surface(position, normal, colour, 0.95, 0.0, 0.0, vec3f(0.0), 1.0, normal);
}

// What a texel of the G-buffer holds: a whole material, or only the normal of a surface whose
// material is worked out when it is shaded.
const MATERIAL = 0u;
const TERRAIN = 1u;
const LANDSCAPE = 2u;
const GROUND = 3u;

fn fold_octahedron(point: vec2f) -> vec2f {
    return (1.0 - abs(point.yx)) * select(vec2f(-1.0), vec2f(1.0), point >= vec2f(0.0));
}

// R: the colour's square root and the roughness, in 8 bits each. G: an octahedral normal in 24 bits,
// translucency in 6, and the kind in 2.
fn pack_surface(kind: u32, surface: Surface) -> vec4u {
    let bytes = vec4u(255.0 * saturate(vec4f(sqrt(surface.colour), surface.roughness)) + 0.5);
    let normal = surface.normal / (dot(abs(surface.normal), vec3f(1.0)) + 1e-20);
    let folded = vec2u(2047.0 * select(normal.xz, fold_octahedron(normal.xz), normal.y < 0.0) + 2047.5);
    let translucency = u32(ceil(63.0 * surface.translucency));
    return vec4u(bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u), folded.x | (folded.y << 12u) | (translucency << 24u) | (kind << 30u), 0u, 0u);
}

fn pack_normal(kind: u32, normal: vec3f) -> vec4u {
    return pack_surface(kind, matt(vec3f(0.0), normal, vec3f(0.0)));
}

fn packed_kind(texel: vec2u) -> u32 {
    return texel.g >> 30u;
}

fn unpack_surface(texel: vec2u, position: vec3f) -> Surface {
    let bytes = vec4f((vec4(texel.r) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
    let folded = vec2f((vec2(texel.g) >> vec2(0u, 12u)) & vec2(4095u)) / 2047.0 - 1.0;
    let up = 1.0 - abs(folded.x) - abs(folded.y);
    let level = select(folded, fold_octahedron(folded), up < 0.0);
    var surface = matt(position, normalize(vec3f(level.x, up, level.y)), bytes.rgb * bytes.rgb);
    surface.roughness = bytes.a;
    surface.translucency = f32((texel.g >> 24u) & 63u) / 63.0;
    return surface;
}
