// The relief of a river's rapids. It only shades, and it stands still while the water runs through it.

#import gpu/math.wgsl
#import water/basin/types.wgsl
#import water/common.wgsl

// Metres between standing waves.
const STANDING_WAVELENGTH = 3.0;

// `stream` is metres along and across the river, `rise` is the bed's slope, and `noise` is two smooth
// values from -1 to 1.
fn set_rapids(shore: ptr<function, Shore>, stream: vec2f, heading: vec2f, rise: vec2f, noise: vec2f) {
    let sideways = vec2f(-heading.y, heading.x);
    let rough = saturate(1.8 * (*shore).whitewater) * (*shore).river_share;

    // Each bank sheds a train of waves that slants downstream, and haystacks stand where they cross.
    let phases = TAU / STANDING_WAVELENGTH * (stream.x + vec2f(0.55, -0.45) * stream.y) + 2.2 * noise;
    let sizes = rough * (0.5 + 0.3 * noise.yx);
    let slopes = -sizes * sin(phases) * (1.0 + 0.5 * cos(phases));
    let waves = heading * (slopes.x + slopes.y) + sideways * (0.55 * slopes.x - 0.45 * slopes.y);

    // Quick, shallow water follows its bed, and is turned aside by it.
    let felt = saturate(0.4 * (*shore).speed) * saturate(1.2 - (*shore).water_depth);
    let bed = rise / (1.0 + length(rise)) * felt;
    (*shore).standing = vec3f(0.6 * waves + 0.9 * heading * dot(bed, heading), dot(sizes, cos(phases)));
    (*shore).parting = 1.5 * dot(bed, sideways);

    // A wave breaks back down its upstream face, and a rock leaves foam behind it. Troughs run clear.
    let breaking = dot(sizes, cos(phases + 0.6));
    let white = (*shore).whitewater * saturate(0.58 + 0.75 * breaking) + 1.5 * max(-dot(bed, heading), 0.0) * water.shore.z;
    (*shore).roller = saturate(1.4 * white - 0.4) * (*shore).river_share;
    (*shore).whitewater = mix((*shore).whitewater, white, (*shore).river_share);
}
