// Fogs the host's scene wherever the near plane is under water. The surface is drawn over this.

#import gpu/math.wgsl
#import gpu/screen.wgsl
#import water/common.wgsl
#import water/host/scene.wgsl
#import water/underwater/view.wgsl
#const FULL_SHADING, SHOWS_MASK

@fragment
fn underwater_fog(screen: Screen) -> @location(0) vec4f {
    let pixel = viewport_pixel(screen.pixel);
    let uv = pixel * water.pixel_size;
    let start = water_entry(uv);
    let submersion = submersion_at(start);
    // A dry room's walls are known only roughly, so what is just beyond them counts as inside.
    if submersion <= 0.0 || (water.room != 0u && read_scene(uv).range < 1.05 * dot(start, water.forward)) {
        discard;
    }
    if SHOWS_MASK {
        return vec4f(1.0, 0.0, 0.0, 1.0);
    }
    // The distortion is about 0.2% of the screen's height. It fades towards the waterline and the
    // screen's edges, so that it reads nothing from beyond them.
    let ray = safe_normalize(mix(water.forward, start, water.perspective));
    let phases = TAU * vec3f(cycle(190.0), cycle(140.0), cycle(83.0));
    let axes = vec2f(1.0, row_direction());
    let upright = 0.5 + (uv - 0.5) * axes;
    let waves = sin(vec3f(23.0, 17.0, 9.0) * upright.yxy + vec3f(5.0, 7.0, -11.0) * upright.xyx + phases);
    let margin = 0.5 - abs(uv - 0.5);
    let fade = saturate(20.0 * min(submersion * water.pixel_size.y, min(margin.x, margin.y)));
    // A window holds the view still.
    let sway = select(0.0, water.distortion, water.room == 0u);
    let distortion = (waves.xy + 0.7 * waves.z) * axes * water.pixel_size * (0.0022 * sway * fade / water.pixel_size.y);

    // Packed texels cannot be filtered, so their colours are blended here, except across depth edges.
    let coord = pixel + distortion / water.pixel_size;
    let hit = read_scene(coord * water.pixel_size);
    var colour = hit.colour;
    if FULL_SHADING {
        let off = fract(coord) - 0.5;
        let beside = read_scene((coord + vec2f(sign(off.x), 0.0)) * water.pixel_size);
        let over = read_scene((coord + vec2f(0.0, sign(off.y))) * water.pixel_size);
        let weights = abs(off) * vec2f(abs(vec2f(beside.range, over.range) - hit.range) < vec2f(0.1 * abs(hit.range)));
        colour += (beside.colour - hit.colour) * weights.x + (over.colour - hit.colour) * weights.y;
    }
    let path = min(distance(hit.position, start), OPAQUE_PATH);
    return to_target(seen_under_water(colour, Sightline(start, ray, path, uv), water.near_plane.w - hit.position.y, submersion));
}
