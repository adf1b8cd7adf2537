// A basin on a site: the exact kernel for vertices, and the shore texture for pixels. It has the
// same functions as `open.wgsl`.

#import gpu/math.wgsl
#import water/basin/rapids.wgsl
#import water/basin/types.wgsl
#import water/common.wgsl
#import water/mesh/vertex.wgsl
#import kernel
#import surf
#binding clamped, shore_texture
#const BORDER, GRID, HAS_COAST, HAS_RIVERS

// Seconds after which a flow-mapped pattern starts again.
const FLOW_PERIOD = 2.0;
// Beyond this many metres from the water's edge there is no swash.
const SWASH_REACH = 40.0;

// Layer 0 is depth, distance to shore, lag and the shore waves' envelope. Layer 1 is the current,
// white water, and how far inside a river it is.
fn read_shore_texture(xz: vec2f, layer: i32) -> vec4f {
    return textureSampleLevel(shore_texture, clamped, (xz + water.shore_mapping.xy) * water.shore_mapping.zw, layer, 0.0);
}

// Smooth and unrepeating, from about -1 to 1, over a few metres.
fn smooth_noise(xz: vec2f) -> f32 {
    let waves = sin(vec3f(0.9, -0.5, 0.3) * xz.x + vec3f(0.4, 1.1, -0.7) * xz.y);
    return 0.5 * (sin(0.6 * xz.x + 1.9 * waves.y + waves.z) + sin(0.7 * xz.y + 1.7 * waves.x));
}

// How far shore waves have broken at this depth.
fn surf_zone(shore_texel: vec4f) -> f32 {
    return shore_texel.w * saturate(2.0 - shore_texel.x / max(0.75 * water.surf.z, 1e-3));
}

fn is_on_coast() -> bool {
    return HAS_COAST && water.coast.x != 0.0;
}

fn displace_water(point: vec2i, rest: vec2f, cutoff: i32) -> Displaced {
    let on_site = water.site_anchor + clamp(point, vec2(-0x3fffffff), vec2(0x3fffffff));
    let shore_texel = read_shore_texture(rest, 0);
    var displaced = sample_site(water.anchor + point, on_site, shore_texel.xy, cutoff);
    if is_on_coast() {
        return displaced;
    }
    if HAS_RIVERS && water.is_river != 0u {
        displaced.stream = vec2f(trochoid_site_place(on_site).stream) / GRID;
    }

    // Shore waves only lift the surface, so ripples and foam are carried in and out here.
    if surf_zone(shore_texel) > 0.0 {
        let stride = 1.0 + water.surf.z;
        let out = vec2f(
            read_shore_texture(rest + vec2f(stride, 0.0), 0).y - read_shore_texture(rest - vec2f(stride, 0.0), 0).y,
            read_shore_texture(rest + vec2f(0.0, stride), 0).y - read_shore_texture(rest - vec2f(0.0, stride), 0).y,
        );
        displaced.surge = out * (0.35 * water.surf.z * surf_zone(shore_texel) * sin(TAU * (water.surf.x + shore_texel.z * water.surf.y + 0.1)) / stride);
    }
    return displaced;
}

// Flow mapping (Vlachos, 2010): the current carries a pattern for a while, and it then starts again.
// Two copies alternate, with weights that keep the contrast constant. Noise varies the phase.
fn set_flow_mapping(shore: ptr<function, Shore>, xz: vec2f, current: vec2f) {
    let speed = length(current);
    let cycles = water.clock / FLOW_PERIOD + 0.6 * smooth_noise(0.5 * xz) + vec2f(0.0, 0.5);
    let ages = fract(cycles);
    let jumps = fract(floor(cycles).xxyy * vec4f(0.37, 0.61, 0.71, 0.43)) - 0.5;
    (*shore).flow_offsets = 3.0 * min(speed, 1.0) * jumps - current.xyxy * ((ages.xxyy - 0.5) * FLOW_PERIOD);
    let weights = 1.0 - abs(2.0 * ages - 1.0);
    let correlation = saturate(1.0 - 8.0 * speed);
    (*shore).flow_weights = weights * inverseSqrt(dot(weights, weights) + 2.0 * correlation * weights.x * weights.y);
    (*shore).speed = speed;
}

fn read_shore(vertex: Vertex) -> Shore {
    var shore: Shore;
    let shore_texel = read_shore_texture(vertex.position.xz, 0);
    let xz = vertex.position.xz + water.shore_mapping.xy;
    let water_depth = max(shore_texel.x + water.coast.y + vertex.local.z, 0.0);
    // The beach's slope turns the water's thickness into the distance to its moving edge.
    shore.edge = water_depth * (abs(shore_texel.y) + 0.4) / (abs(shore_texel.x) + 0.03);
    shore.water_depth = water_depth;
    shore.wave_share = saturate(0.25 + 0.4 * water_depth / max(water.wave_height, 1e-3));
    // The ground may go on sinking beyond the shore texture.
    let beyond = max(-xz, xz - 1.0 / water.shore_mapping.zw);
    let sunk = water.sink_slope * max(max(beyond.x, beyond.y), 0.0);
    shore.wave_share = min(shore.wave_share + sunk, 1.0);
    shore.water_depth += sunk;
    shore.edge += 4.0 * sunk;

    if is_on_coast() {
        if any(vertex.local.xy != vec2f(0.0)) {
            set_surf(&shore, vertex, shore_texel.xy, vec2f(smooth_noise(0.23 * xz), smooth_noise(1.1 * xz)));
        }
    } else if shore.edge < SWASH_REACH || shore_texel.w > 0.0 {
        // A breaker has a sudden white front, and leaves lace that thins until the next.
        let patchy = smooth_noise(0.23 * xz);
        let since = fract(water.surf.x + shore_texel.z * water.surf.y + 0.075 + 0.012 * smooth_noise(1.3 * xz));
        let trail = smoothstep(0.0, 0.035, since) * (0.85 * exp(-since / 0.13) + 0.42 * (1.0 - since) * (1.0 - since));
        let size = saturate(3.0 * water.surf.z) * water.shore.y;
        shore.whitewater = size * saturate(surf_zone(shore_texel) * (1.3 + 0.5 * patchy) - 0.15) * (0.25 + trail + 0.08 * patchy);

        // The edge has a lip of foam, which is widest as it runs up.
        let width = (0.06 + 0.55 * sqrt(water.surf.z)) * (1.0 + 0.3 * patchy) * (0.7 + 0.8 * trail * shore_texel.w);
        let lip = max(1.1 * exp(-shore.edge / width), 0.5 * exp(-0.25 * shore.edge / width));
        shore.swash = lip * water.shore.x * saturate(sqrt(2.5 * water.surf.z) * (0.55 + 0.45 * shore_texel.w));
    }
    if HAS_RIVERS {
        let flow = read_shore_texture(vertex.position.xz, 1);
        if any(flow.xy != vec2f(0.0)) {
            set_flow_mapping(&shore, xz, flow.xy);
            shore.whitewater = max(shore.whitewater, flow.z * water.shore.z);
            shore.turbulence = min(0.25 * shore.speed + 2.0 * flow.z, 2.5);
            shore.river_share = flow.w * f32(water.is_river);
            shore.wave_share = mix(shore.wave_share, 1.0, saturate(4.0 * shore.speed));
            if shore.river_share > 0.0 {
                let beside = vec2f(read_shore_texture(vertex.position.xz + vec2f(0.5, 0.0), 0).x, read_shore_texture(vertex.position.xz + vec2f(0.0, 0.5), 0).x);
                let noise = vec2f(smooth_noise(0.9 * xz), smooth_noise(1.3 * xz.yx));
                set_rapids(&shore, vertex.local.xy, flow.xy / shore.speed, 2.0 * (shore_texel.x - beside), noise);
            }
        }
    }
    return shore;
}

fn is_in_basin(xz: vec2f) -> bool {
    return trochoid_site_basin(water.site_anchor + trochoid_grid(clamp(xz - water.anchor_offset, vec2f(-2e5), vec2f(2e5)))) == i32(water.basin);
}

// A river overlaps its neighbours by 0.8% of the range, so that no gap shows between them.
fn is_in_other_basin(vertex: Vertex) -> bool {
    if (vertex.neighbours & BORDER) == 0u {
        return false;
    }
    let overlap = vertex.position.xz * 0.008;
    for (var tap = 0; tap < select(1, 3, HAS_RIVERS && water.is_river != 0u); tap++) {
        if is_in_basin(vertex.position.xz + overlap * f32((tap + 1) % 3 - 1)) {
            return false;
        }
    }
    return true;
}
