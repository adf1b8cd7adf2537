//! Debug lines for each body's waterline, probes and forces.

use crate::SceneState;
use crate::error::Result;
use wave_core::GRAVITY;
use wave_core::float::{Scratch, Step};
use wave_core::glam::DVec3;
use wave_gpu::stage::Line;

const WATERLINE: [f32; 3] = [0.0, 1.0, 1.0];
const DRY: [f32; 3] = [1.0, 1.0, 1.0];
const WET: [f32; 3] = [0.0, 0.3, 1.0];
const WEIGHT: [f32; 3] = [1.0, 0.0, 0.0];
const PRESSURE: [f32; 3] = [0.0, 1.0, 0.0];
const THRUST: [f32; 3] = [1.0, 1.0, 0.0];
const RESISTANCE: [f32; 3] = [1.0, 0.0, 1.0];

/// Each body's waterline or probes, and arrows for its forces. Its weight is drawn half as long as
/// the body, and the other forces to the same scale.
pub fn lines(scene: &SceneState) -> Result<Vec<Line>> {
    let (surface, scratch, mut lines) = (scene.surface()?, &mut Scratch::default(), Vec::new());
    for (body, state) in scene.bodies.bodies.iter().zip(scene.body_states()) {
        let body = body.clone().state(state);
        let [least, most] = body.hull.bounds();
        let size = least.distance(most);
        let waterline = body.waterline(&surface, scratch)?;
        lines.extend(waterline.map(|ends| Line::new(ends, WATERLINE)));
        for probe in body.probes(&surface, scratch)? {
            let colour = if probe.immersion > 0.0 { WET } else { DRY };
            let cross_line =
                |axis| Line::new([-0.02, 0.02].map(|by| probe.position + axis * by * size), colour);
            lines.extend(DVec3::AXES.map(cross_line));
        }

        let load = body.load(&surface, Step::new(1.0 / 60.0), scratch)?;
        let centre = state.position + state.rotation.normalize() * body.mass.centre;
        let weight = body.mass.mass * GRAVITY;
        for (from, force, colour) in [
            (centre, weight * DVec3::NEG_Y, WEIGHT),
            (load.centre_of_buoyancy, load.pressure_force, PRESSURE),
            (centre, load.thrust, THRUST),
            (centre, load.force - load.pressure_force - load.thrust, RESISTANCE),
        ] {
            let shaft = (0.5 * size * force / weight).clamp_length_max(10.0 * size);
            lines.extend(arrow(from, shaft).map(|ends| Line::new(ends, colour)));
        }
    }
    Ok(lines)
}

fn arrow(from: DVec3, shaft: DVec3) -> impl Iterator<Item = [DVec3; 2]> {
    let (tip, (left, up)) = (from + shaft, shaft.normalize_or(DVec3::Y).any_orthonormal_pair());
    let barbs =
        [left, -left, up, -up].map(|side| tip - 0.15 * shaft + 0.05 * shaft.length() * side);
    barbs.into_iter().chain([from]).map(move |end| [tip, end])
}
