// The water on a site: the exact kernel for vertices, and the chart for pixels. `open.wgsl` stands
// in for this on open water.

@group(1) @binding(3) var chart: texture_2d_array<f32>;

// Seconds after which a pattern that a current carries begins again.
const FLOW_PERIOD = 2.0;

// Layer 0 is depth, distance to shore, lag and the shore waves' envelope. Layer 1 is the current,
// white water, and how far inside a river it is.
fn read_chart(place: vec2f, layer: i32) -> vec4f {
    return textureSampleLevel(chart, clamped, (place + water.chart_place.xy) * water.chart_place.zw, layer, 0.0);
}

// Smooth and unrepeating, from about -1 to 1, over a few metres.
fn wander(place: vec2f) -> f32 {
    let waves = sin(vec3f(0.9, -0.5, 0.3) * place.x + vec3f(0.4, 1.1, -0.7) * place.y);
    return 0.5 * (sin(0.6 * place.x + 1.9 * waves.y + waves.z) + sin(0.7 * place.y + 1.7 * waves.x));
}

// How far shore waves have broken at this depth.
fn surf_zone(ground: vec4f) -> f32 {
    return ground.w * saturate(2.0 - ground.x / max(0.75 * water.surf.z, 1e-3));
}

fn move_water(place: vec2i, rest: vec2f, cutoff: i32) -> Moved {
    let on_site = water.site_anchor + clamp(place, vec2(-0x3fffffff), vec2(0x3fffffff));
    let moved = trochoid_site_sample_rest(water.anchor + place, on_site, cutoff);
    let offset = trochoid_vector(moved.offset);
    let rise = f32(moved.offset.y - moved.level) / 65536.0;
    var stream = vec2f(0.0);
    if FLOWS && water.is_river != 0u {
        stream = vec2f(trochoid_site_place(on_site).stream) / GRID;
    }

    // Shore waves only lift the surface, so ripples and foam are carried in and out here.
    var surge = vec2f(0.0);
    let ground = read_chart(rest, 0);
    if surf_zone(ground) > 0.0 {
        let stride = 1.0 + water.surf.z;
        let out = vec2f(
            read_chart(rest + vec2f(stride, 0.0), 0).y - read_chart(rest - vec2f(stride, 0.0), 0).y,
            read_chart(rest + vec2f(0.0, stride), 0).y - read_chart(rest - vec2f(0.0, stride), 0).y,
        );
        surge = out * (0.35 * water.surf.z * surf_zone(ground) * sin(TAU * (water.surf.x + ground.z * water.surf.y + 0.1)) / stride);
    }
    return Moved(offset, moved.normal, moved.velocity, moved.crest, surge, vec3f(stream, rise));
}

// A pattern is carried by the current for a while and then begins again. Two copies take turns, and
// their weights keep its contrast the same throughout. Turns begin at different times from place to place.
fn carry(shore: ptr<function, Shore>, place: vec2f, current: vec2f) {
    let speed = length(current);
    let turns = water.clock / FLOW_PERIOD + 0.6 * wander(0.5 * place) + vec2f(0.0, 0.5);
    let ages = fract(turns);
    let jumps = fract(floor(turns).xxyy * vec4f(0.37, 0.61, 0.71, 0.43)) - 0.5;
    (*shore).carried = 3.0 * min(speed, 1.0) * jumps - current.xyxy * ((ages.xxyy - 0.5) * FLOW_PERIOD);
    let shares = 1.0 - abs(2.0 * ages - 1.0);
    let alike = saturate(1.0 - 8.0 * speed);
    (*shore).shares = shares * inverseSqrt(dot(shares, shares) + 2.0 * alike * shares.x * shares.y);
    (*shore).speed = speed;
}

fn read_shore(vertex: Vertex) -> Shore {
    var shore: Shore;
    let ground = read_chart(vertex.position.xz, 0);
    let place = vertex.position.xz + water.chart_place.xy;
    let column = max(ground.x + vertex.local.z, 0.0);
    // The beach's slope turns the water's thickness into the distance to its moving edge.
    shore.edge = column * (abs(ground.y) + 0.4) / (abs(ground.x) + 0.03);
    shore.column = column;
    shore.calm = saturate(0.25 + 0.4 * column / max(water.wave_height, 1e-3));
    // The chart ends, but the ground may sink beyond it.
    let beyond = max(-place, place - 1.0 / water.chart_place.zw);
    let sunk = water.sinking * max(max(beyond.x, beyond.y), 0.0);
    shore.calm = min(shore.calm + sunk, 1.0);
    shore.column += sunk;
    shore.edge += 4.0 * sunk;

    if shore.edge < 40.0 || ground.w > 0.0 {
        // A breaker has a sudden white front, and leaves lace that thins until the next.
        let patchy = wander(0.23 * place);
        let since = fract(water.surf.x + ground.z * water.surf.y + 0.075 + 0.012 * wander(1.3 * place));
        let left = smoothstep(0.0, 0.035, since) * (0.85 * exp(-since / 0.13) + 0.42 * (1.0 - since) * (1.0 - since));
        let size = saturate(3.0 * water.surf.z) * water.shore.y;
        shore.white = size * saturate(surf_zone(ground) * (1.3 + 0.5 * patchy) - 0.15) * (0.25 + left + 0.08 * patchy);

        // The edge has a lip of foam, which is widest as it runs up.
        let width = (0.06 + 0.55 * sqrt(water.surf.z)) * (1.0 + 0.3 * patchy) * (0.7 + 0.8 * left * ground.w);
        let lip = max(1.1 * exp(-shore.edge / width), 0.5 * exp(-0.25 * shore.edge / width));
        shore.swash = lip * water.shore.x * saturate(sqrt(2.5 * water.surf.z) * (0.55 + 0.45 * ground.w));
    }
    if FLOWS {
        let flow = read_chart(vertex.position.xz, 1);
        if any(flow.xy != vec2f(0.0)) {
            carry(&shore, place, flow.xy);
            shore.white = max(shore.white, flow.z * water.shore.z);
            shore.stir = min(0.25 * shore.speed + 2.0 * flow.z, 2.5);
            shore.inside = flow.w * f32(water.is_river);
            shore.calm = mix(shore.calm, 1.0, saturate(4.0 * shore.speed));
        }
    }
    return shore;
}

fn is_ours(place: vec2f) -> bool {
    return trochoid_site_basin(water.site_anchor + trochoid_grid(clamp(place - water.anchor_place, vec2f(-2e5), vec2f(2e5)))) == i32(water.basin);
}

// A river laps a little over its neighbours along the view, so that no ray slips between them.
fn is_elsewhere(vertex: Vertex) -> bool {
    if (vertex.neighbours & BORDER) == 0u {
        return false;
    }
    let lap = vertex.position.xz * 0.008;
    for (var tap = 0; tap < select(1, 3, FLOWS && water.is_river != 0u); tap++) {
        if is_ours(vertex.position.xz + lap * f32((tap + 1) % 3 - 1)) {
            return false;
        }
    }
    return true;
}
