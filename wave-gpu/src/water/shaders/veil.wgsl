// Covers the host's scene with water wherever the lens is under it. The surface is drawn over this.

@vertex
fn cover_screen(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.5, 1.0);
}

@fragment
fn veil(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let uv = pixel.xy * water.pixel_size;
    let start = on_lens(uv);
    let under = submersion(start);
    if under <= 0.0 {
        discard;
    }
    if SHOWS_MASK {
        return vec4f(1.0, 0.0, 0.0, 1.0);
    }
    // The sway dies away towards the waterline and the screen's edges, so it fetches nothing from beyond.
    let ray = unit(mix(water.forward, start, water.perspective));
    let turns = TAU * vec3f(cycle(190.0), cycle(140.0), cycle(83.0));
    let waves = sin(vec3f(23.0, 17.0, 9.0) * uv.yxy + vec3f(5.0, 7.0, -11.0) * uv.xyx + turns);
    let margin = 0.5 - abs(uv - 0.5);
    let room = saturate(20.0 * min(under * water.pixel_size.y, min(margin.x, margin.y)));
    let sway = (waves.xy + 0.7 * waves.z) * water.pixel_size * (0.0022 * water.distortion * room / water.pixel_size.y);

    // Texels cannot be filtered as they are packed, so their colours are.
    let place = pixel.xy + sway / water.pixel_size;
    let solid = read_scene(place * water.pixel_size);
    var colour = solid.colour;
    if REFINED {
        let off = fract(place) - 0.5;
        let beside = read_scene((place + vec2f(sign(off.x), 0.0)) * water.pixel_size);
        let over = read_scene((place + vec2f(0.0, sign(off.y))) * water.pixel_size);
        let shares = abs(off) * vec2f(abs(vec2f(beside.range, over.range) - solid.range) < vec2f(0.1 * abs(solid.range)));
        colour += (beside.colour - solid.colour) * shares.x + (over.colour - solid.colour) * shares.y;
    }
    let path = min(distance(solid.position, start), BOTTOMLESS);
    return vec4f(seen_under_water(colour, ray, path, water.lens.w - solid.position.y, under), 1.0);
}
