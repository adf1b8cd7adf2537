// A texture pass as a fragment shader.

#import gpu/screen.wgsl
#import gpu/texel.wgsl
#import fill_texel

@fragment
fn fill(screen: Screen) -> @location(0) Channels {
    return fill_texel(Texel(screen.pixel.xy, screen.uv));
}
