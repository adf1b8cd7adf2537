// The surface for a host that applies its own shadows and fog afterwards. See `Target::deferred`.

#import host/shadow.wgsl
#import water/common.wgsl
#import water/mesh/vertex.wgsl
#import water/shading/pixel.wgsl
#import water/shading/surface.wgsl
#import style
#const IS_CARTOON

struct Deferred {
    @location(0) colour: vec4f,
    @location(1) deferred: vec4f,
}

struct DeferredWithMotion {
    @location(0) colour: vec4f,
    @location(1) motion: vec2f,
    @location(2) deferred: vec4f,
}

fn shade_in_sun_and_shadow(vertex: Vertex, is_front: bool) -> Deferred {
    let pixel = describe_pixel(vertex, is_front);
    let sunlit = to_target(shade(pixel, vertex));
    var lost = vec3f(0.0);
    if !IS_CARTOON || water.lit != 0u {
        is_shadow_forced = true;
        lost = sunlit.rgb - to_target(shade(pixel, vertex)).rgb;
    }
    discard_if_hidden(vertex);
    let deferred = vec4f(lost, clamp(pixel.range, 1e-3, 6e4));
    return Deferred(sunlit, select(deferred, vec4f(0.0), pixel.is_below));
}

@fragment
fn deferred_surface(vertex: Vertex, @builtin(front_facing) is_front: bool) -> Deferred {
    return shade_in_sun_and_shadow(vertex, is_front);
}

@fragment
fn deferred_with_motion(vertex: Vertex, @builtin(front_facing) is_front: bool) -> DeferredWithMotion {
    let both = shade_in_sun_and_shadow(vertex, is_front);
    return DeferredWithMotion(both.colour, motion_of(vertex), both.deferred);
}
