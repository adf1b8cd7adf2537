// A texture pass as a compute shader.

#import gpu/texel.wgsl
#import fill_texel
#binding destination, destination_shape
#const WORKGROUP

@compute @workgroup_size(WORKGROUP, WORKGROUP)
fn fill(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < destination_shape.xy) {
        let centre = vec2f(id.xy) + 0.5;
        textureStore(destination, id.xy, fill_texel(Texel(centre, centre / vec2f(destination_shape.xy))));
    }
}
