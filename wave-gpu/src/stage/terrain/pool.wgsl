// A tiled basin and its paved deck.

#import common.wgsl
#import sand.wgsl
#import surface.wgsl
#import terrain/classify.wgsl
#binding noise, tiled

// Width of the stones along the water's edge, in metres.
const COPING = 0.45;

// The pixel's coverage by the joints between tiles, and a tone for the tile from 0 to 1.
fn tiling(coord: vec2f, size: vec2f, joint: f32, footprint: f32) -> vec2f {
    let from_joint = (0.5 - abs(fract(coord / size) - 0.5)) * size;
    let width = max(joint, footprint);
    let cover = saturate((0.5 * width - from_joint) / max(footprint, 1e-4) + 0.5) * (joint / width);
    let tone = textureSampleLevel(noise, tiled, floor(coord / size) * vec2f(0.173, 0.291), 0.0).a;
    return vec2f(max(cover.x, cover.y), mix(saturate(3.0 * tone - 1.0), 0.5, saturate(footprint / size.x)));
}

// `facet` is the triangle's own normal, which keeps the corners of the basin sharp.
fn pool(ground: GroundSample, lawn: Surface, facet: vec3f) -> Surface {
    let normal = facet * select(-1.0, 1.0, dot(facet, globals.viewer - ground.position) > 0.0);
    let coord = ground.position - globals.terrain.origin;
    let footprint = ground.spot.footprint;
    let is_wall = normal.y < 0.6;
    var surface = matt(ground.position, normal, vec3f(0.0));
    if ground.shore > 0.0 || (is_wall && ground.shore > -COPING) {
        let along = select(coord.x, coord.z, abs(normal.x) > abs(normal.z));
        let tiles = tiling(select(coord.xz, vec2f(along, coord.y), is_wall), vec2f(globals.terrain.tile), 0.045 * globals.terrain.tile, footprint);
        surface.colour = mix(mix_shades(pair(0xB4E2EEu, 0x7CC4DEu), tiles.y), hex(0xEEF2F0u), tiles.x);
        surface.roughness = mix(0.2, 0.9, tiles.x);
    } else if ground.shore > -max(globals.terrain.beach, COPING) {
        let row = floor(coord.z / 0.6);
        let slabs = tiling(coord.xz + vec2f(0.45 * row, 0.0), vec2f(0.9, 0.6), 0.012, footprint);
        let edge = saturate((abs(ground.shore + COPING) - 0.006) / max(footprint, 0.004));
        let grain = 0.85 + 0.3 * read_tiles(noise, ground.spot, 197.0).a;
        let paving = mix_shades(pair(0xDCCBB0u, 0xBFA888u), slabs.y) * (1.0 - 0.55 * slabs.x);
        surface.colour = select(paving, hex(0xE8E2D6u), ground.shore > -COPING) * (0.5 + 0.5 * edge) * select(grain, 1.0, globals.banded != 0u);
        surface.roughness = 0.75;
    } else {
        surface = lawn;
    }
    return surface;
}
