// Says what each pixel shows. A texel is a label, and the bits of the depth.

#import gpu/screen.wgsl
#import instance.wgsl
#binding scene_depth, opaque

const SKY = 0u;
const WATER = 1u;
const SCENERY = 2u;

fn depth_bits(pixel: vec2f) -> u32 {
    return bitcast<u32>(textureLoad(scene_depth, vec2i(pixel), 0).x);
}

@fragment
fn label_opaque(screen: Screen) -> @location(0) vec4u {
    let depth = depth_bits(screen.pixel.xy);
    return vec4u(select(SCENERY, SKY, depth == 0u), depth, 0u, 0u);
}

// Whatever has changed the depth since then is water.
@fragment
fn label_water(screen: Screen) -> @location(0) vec4u {
    let depth = depth_bits(screen.pixel.xy);
    let before = textureLoad(opaque, vec2i(screen.pixel.xy), 0);
    return vec4u(select(WATER, before.x, depth == before.y), depth, 0u, 0u);
}

// Two shaders may round a depth differently.
const TOLERANCE = 1.0002;

@fragment
fn label_instance(point: Point) -> @location(0) vec4u {
    if point.clip.z * TOLERANCE < bitcast<f32>(depth_bits(point.clip.xy)) {
        discard;
    }
    return vec4u(SCENERY + u32(point.within.w + 1.5), bitcast<u32>(point.clip.z), 0u, 0u);
}
