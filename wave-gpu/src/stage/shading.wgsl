// Deferred shading: lights each pixel of a G-buffer once, however many triangles were drawn there.

#import gpu/math.wgsl
#import gpu/texel.wgsl
#import common.wgsl
#import ground.wgsl
#import lighting.wgsl
#import sky/backdrop.wgsl
#import surface.wgsl
#import materials
#import terrain_material
#binding g_buffer, scene_depth, depth_sampler

// Slides an `offset` in the plane of the screen along the view's `ray`, into the surface's plane.
fn along_surface(offset: vec3f, ray: vec3f, normal: vec3f) -> vec3f {
    let facing = dot(normal, ray);
    return offset - ray * (dot(normal, offset) * sign(facing) / max(abs(facing), 0.005));
}

fn shade_pixel(texel: Texel) -> vec4f {
    let depth = textureSampleLevel(scene_depth, depth_sampler, texel.uv, 0.0).r;
    if depth == 0.0 {
        // The water reflects the sky itself, so the mirror leaves it out.
        if globals.winding < 0.0 {
            return vec4f(0.0);
        }
        return sky_with_sun(texel);
    }
    let words = textureLoad(g_buffer, vec2i(texel.centre), 0).rg;
    let kind = packed_kind(words);
    let point = globals.from_clip * vec4f(uv_to_clip(texel.uv), depth, 1.0);
    var surface = unpack_surface(words, point.xyz / point.w);

    // Ray differentials stand in for derivatives, which would be wrong at every edge.
    let pixel = 2.0 * texel.uv / (texel.centre * point.w);
    let ray = view_ray(texel.uv);
    // A crown's normal is no leaf's, so leaves count as facing the eye.
    let plane = select(surface.normal, ray, surface.translucency > 0.0);
    let across = along_surface(globals.from_clip[0].xyz * pixel.x, ray, plane);
    let down = along_surface(globals.from_clip[1].xyz * pixel.y, ray, plane);
    let soak = trochoid_soak_in_pixel(surface.position, across, down, false);

    if kind == GROUND {
        surface = ground_material(surface, soak);
    } else if kind != MATERIAL {
        surface = terrain_material(kind, surface, soak);
    }
    return shade(surface, soak);
}
