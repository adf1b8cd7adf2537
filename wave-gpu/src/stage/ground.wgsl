// A grid that follows the eye in whole cells, with a strip for each instance.

#import common.wgsl
#import sand.wgsl
#import surface.wgsl
#import materials
#binding noise, tiled

const CELLS = 128.0;
const CELL = 2.0;
// Beyond this many cells from the middle the bed is flat, and cells double out to the horizon.
const EVEN_CELLS = 48.0;
// Metres from the lowest hollow to the highest bank.
const RELIEF = 0.9;

const PALE_SAND = vec3f(0.70, 0.57, 0.35);
const DARK_SAND = vec3f(0.52, 0.39, 0.21);
const WEED = vec3f(0.13, 0.17, 0.08);

struct Sand {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) slope: vec2f,
}

fn bank_height(place: vec2f) -> f32 {
    return RELIEF * (textureSampleLevel(noise, tiled, place * (4.0 / PERIOD), 2.0).b - 0.5);
}

@vertex
fn place_ground(@builtin(vertex_index) corner: u32, @builtin(instance_index) row: u32) -> Sand {
    let cell = vec2f(f32(corner >> 1u), f32(row + (corner & 1u))) - CELLS / 2.0;
    let beyond = max(abs(cell) - EVEN_CELLS, vec2f(0.0));
    let eye = globals.ground_origin.xz;
    let place = (floor(eye / CELL) + cell + sign(cell) * (exp2(beyond) - 1.0)) * CELL;
    let offset = place - eye;
    let fade = 1.0 - smoothstep(0.5, 0.95, length(offset) / (EVEN_CELLS * CELL));
    let height = bank_height(place);
    let slope = vec2f(bank_height(place + vec2f(1.0, 0.0)), bank_height(place + vec2f(0.0, 1.0))) - height;
    let position = vec3f(offset.x, globals.ground_origin.y + height * fade, offset.y);
    return Sand(globals.to_clip * vec4f(position, 1.0), position, slope * fade);
}

@fragment
fn write_ground(sand: Sand) -> @location(0) vec4u {
    if sand.position.y < globals.lowest {
        discard;
    }
    return pack_normal(GROUND, vec3f(-sand.slope.x, 1.0, -sand.slope.y));
}

fn ground_material(bare: Surface, soak: TrochoidSoak) -> Surface {
    let spot = Spot(bare.position.xz + globals.ground_origin.xz, soak.footprint);
    let broad = read_tiles(noise, spot, 3.0);
    let middling = read_tiles(noise, turned(spot), 6.0);
    let grain = read_tiles(noise, spot, 227.0).a;
    let ripples = sand_ripples(spot, broad, middling);
    let slope = ripples.xy - bare.normal.xz / bare.normal.y;

    let patches = 0.65 * broad.r + 0.35 * middling.a;
    var colour = mix(DARK_SAND, PALE_SAND, smoothstep(0.3, 0.65, 0.6 * broad.b + 0.4 * middling.r));
    colour = mix(colour, WEED, 0.75 * smoothstep(0.6, 0.72, patches + 0.2 * (grain - 0.5)));
    // Dark grains gather in the troughs.
    colour *= 0.8 + 0.4 * grain + 0.06 * ripples.z;
    return matt(bare.position, normalize(vec3f(-slope.x, 1.0, -slope.y)), colour);
}
