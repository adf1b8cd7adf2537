// Composites the layer of submerged see-through parts.

#import gpu/screen.wgsl
#binding layer

@fragment
fn composite(screen: Screen) -> @location(0) vec4f {
    return textureLoad(layer, vec2i(screen.pixel.xy), 0);
}
