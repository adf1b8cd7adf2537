// Screen-space refraction: what the host has drawn under the water, and how near it comes to the surface.

#import water/common.wgsl
#import water/host/scene.wgsl
#import water/shading/pixel.wgsl
#const FULL_SHADING, HAS_SITE

// Water deeper than this along the ray, in metres, shifts the image no further.
const MAX_SHIFT_PATH = 2.5;

// What a pixel of water has behind it.
struct Refraction {
    colour: vec3f,
    // Metres of water between the pixel and that, and over that.
    path: f32,
    depth: f32,
    // Metres to the nearest place where something meets the water.
    contact: f32,
}

fn is_under(hit: SceneTexel, pixel: Pixel) -> bool {
    return hit.range > pixel.range && hit.position.y < pixel.position.y + 0.01;
}

fn contact_distance(pixel: Pixel, hit: SceneTexel) -> f32 {
    return min(distance(hit.position, pixel.position), OPAQUE_PATH);
}

// A hull that curves under hides from the straight ray, so this looks a little ahead on each side.
fn contact_nearby(pixel: Pixel) -> f32 {
    let ahead = -pixel.to_viewer.xz * (water.contact * inverseSqrt(max(1.0 - pixel.to_viewer.y * pixel.to_viewer.y, 1e-4)));
    var nearest = OPAQUE_PATH;
    for (var side = -0.7; side < 1.0; side += 1.4) {
        let probe = vec3f(0.7 * ahead.x - side * ahead.y, 0.0, 0.7 * ahead.y + side * ahead.x);
        let hit = read_scene(project(pixel.position + probe).xy);
        if hit.range < SKY_RANGE {
            nearest = min(nearest, contact_distance(pixel, hit));
        }
    }
    return nearest;
}

// `shift` is how far the image of something a metre behind the surface moves. A shifted ray counts
// only if it finds something under the water, so nothing above the water is ghosted.
fn refraction(pixel: Pixel, shift: vec3f) -> Refraction {
    var refracted = Refraction(vec3f(0.0), OPAQUE_PATH, OPAQUE_PATH, pixel.contact);
    // Water turns opaque over the last quarter of the near range, so that the cheap path has no seam.
    var clearness = saturate(4.0 - 4.0 * pixel.range * water.inverse_near_range);
    if HAS_SITE {
        // A site's shallows stay clear at any range, down to a depth of 30 to 40 m.
        clearness = max(clearness, saturate(4.0 - 0.1 * pixel.shore.water_depth));
    }
    if clearness == 0.0 {
        return refracted;
    }
    var nearby = OPAQUE_PATH;
    if FULL_SHADING && water.has_nearby_contact != 0u && pixel.footprint < 0.5 * water.contact {
        nearby = contact_nearby(pixel);
    }
    var hit = read_scene(pixel.uv);
    if hit.range >= SKY_RANGE {
        refracted.contact = min(refracted.contact, nearby);
        return refracted;
    }
    // What is in front can only be an edge, under multisampling or in a smaller copy.
    let is_behind = hit.range > pixel.range - 0.02;
    let straight = select(OPAQUE_PATH, contact_distance(pixel, hit), is_behind);
    if water.has_depth_contact != 0u {
        var contact = min(nearby, straight) / clearness;
        // A site's own shores have their own foam.
        if HAS_SITE {
            contact += max(water.contact * 3.0 - pixel.shore.water_depth, 0.0) * 4.0;
        }
        refracted.contact = min(refracted.contact, contact);
    }

    let shifted = read_scene(project(pixel.position + shift * min(straight, MAX_SHIFT_PATH)).xy);
    if is_under(shifted, pixel) {
        hit = shifted;
    } else if !is_behind || shifted.range >= SKY_RANGE {
        return refracted;
    }
    refracted.colour = hit.colour;
    refracted.path = contact_distance(pixel, hit) / clearness;
    refracted.depth = max(pixel.position.y - hit.position.y, 0.0) / clearness;
    return refracted;
}
