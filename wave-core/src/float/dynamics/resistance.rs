//! Friction, wave-making resistance and windage.

use super::Forces;
use super::planing::Planing;
use super::sums::Wetted;
use crate::AIR_DENSITY;
use crate::float::Hull;
use crate::float::spatial::{Mat6, Vec6};
use crate::float::tables::{Blend, Tables};
use crate::mesh::clip::WorldAxes;
use glam::DVec3;

/// The kinematic viscosity of sea water at 15 °C, in m²/s.
const VISCOSITY: f64 = 1.19e-6;

/// The ITTC line is for turbulent flow, and is held constant below this Reynolds number.
const LEAST_REYNOLDS: f64 = 1e5;

/// The least shear stress over ρU, in m/s. It is that of Stokes's oscillating boundary layer,
/// √(νω/2), in a slow swell.
const STOKES_LAYER: f64 = 5e-4;

/// The least damping ratio of roll and pitch. Eddies give real hulls this much or more.
const EDDY_DAMPING: f64 = 0.025;

/// Adds skin friction by the ITTC's line of 1957, at the root-mean-square speed of the wet area.
pub(super) fn add_friction(
    (hull, tables): (&Hull, &Tables),
    (wetted, blend): (&Wetted, &Blend<'_>),
    planing: &Planing,
    forces: &mut Forces,
) {
    let (mut area, mut length, mut form) = (wetted.displaced.wetted_area, 0.0, 1.0);
    let centre = wetted.moment / area;
    for part in &blend.parts {
        length += part.weight * part.mix(|level| level.length);
        form += part.weight * part.mix(|level| level.form_factor) * (1.0 - planing.share);
    }
    if planing.share > 0.0 {
        // The sides and the transom of a planing hull run dry.
        let [bottom, wet_length] = planing.wetted(wetted);
        area += planing.share * (bottom - area);
        length += planing.share * (wet_length - length);
    }
    let skin = Mat6::rigid(1.0, centre, tables.gyration);
    let speed = libm::sqrt(skin.quadratic_form(forces.relative).max(0.0));
    let decades = libm::log10((speed * length / VISCOSITY).max(LEAST_REYNOLDS)) - 2.0;
    let stress = (0.5 * speed * form * 0.075 / (decades * decades)).max(STOKES_LAYER);
    forces.damp_all(&(skin * (forces.density * area * stress * hull.coefficients.skin_drag)));
}

/// Makes up the damping of roll and pitch to its least ratio, times `factor`. `frame` is level.
pub(super) fn add_eddy_damping(frame: WorldAxes, inertia: &Mat6, factor: f64, forces: &mut Forces) {
    let heave = Vec6::new(frame.up, DVec3::ZERO);
    let lifted = forces.stiffness * heave;
    // A hull with hardly any righting moment is damped as if it rolled at 0.4 of heave's frequency.
    let slowest = 0.16 * lifted.dot(heave) / inertia.quadratic_form(heave);
    for axis in [frame.x, frame.z] {
        // The rotation is about the centre of flotation, where it causes no heave.
        let turn = Vec6::new(DVec3::ZERO, axis);
        let mode = turn - heave * (lifted.dot(turn) / lifted.dot(heave).max(1e-30));
        let moment = inertia.quadratic_form(mode);
        let square = (forces.stiffness.quadratic_form(mode) / moment).max(slowest);
        let least = 2.0 * EDDY_DAMPING * factor * moment * libm::sqrt(square.max(0.0));
        let lacking = least - forces.damping.matrix.quadratic_form(mode);
        if lacking > 0.0 {
            forces.damping.add(turn, 0.0, lacking);
        }
    }
}

/// Adds the resistance of the waves that steady motion makes, times `factor`.
pub(super) fn add_wave_making(blend: &Blend<'_>, centre: DVec3, factor: f64, forces: &mut Forces) {
    for part in &blend.parts {
        let speed = forces.relative.linear().dot(part.frame.x).abs();
        let area = part.mix(|level| level.wave_drag.area(speed));
        forces.damp(
            centre,
            part.frame.x,
            0.5 * forces.density * speed * area * part.weight * factor,
        );
    }
}

/// Replaces the resistance that `forces` has so far by the user's curve.
pub(super) fn replace_by_curve(
    tables: &Tables,
    wetted: &Wetted,
    up: DVec3,
    motion: Vec6,
    forces: &mut Forces,
) {
    let (Some(curve), Some(centre)) = (&tables.resistance, wetted.displaced.centre(up)) else {
        return;
    };
    let side = tables.uppermost(up);
    let ahead = side.levelled(up).x;
    let load = forces.damping.drive - forces.damping.matrix * motion + forces.passive;
    forces.passive += Vec6::force_at(centre, ahead * -load.linear().dot(ahead));
    // It fades as the hull leaves the water.
    let wet = (wetted.displaced.wetted_area / side.levels[1].area.max(1e-30)).min(1.0);
    let speed = forces.relative.velocity_at(centre).dot(ahead).abs();
    forces.damp(centre, ahead, wet * curve.damping(speed));
}

/// Adds the air's drag, times `factor`. `wind` gives its velocity at a point, both in the hull's frame.
pub(super) fn add_windage(
    blend: &Blend<'_>,
    motion: Vec6,
    wind: &dyn Fn(DVec3) -> DVec3,
    factor: f64,
    forces: &mut Forces,
) {
    let mut air = None;
    for part in blend.parts.iter().filter(|part| part.levels[0].0.windage.areas[0] != DVec3::ZERO) {
        let axes = part.side.axes;
        let centres =
            [0, 1, 2].map(|axis| axes.to_body(part.mix(|level| level.windage.centres[axis])));
        let air = *air.get_or_insert_with(|| wind(centres[2]));
        let pressure = 0.5
            * AIR_DENSITY
            * (motion.velocity_at(centres[2]) - air).length()
            * part.weight
            * factor;
        for (axis, direction) in [axes.x, axes.up, axes.z].into_iter().enumerate() {
            let along = Vec6::force_at(centres[axis], direction);
            let is_backward = along.dot(motion) < air.dot(direction);
            let area = part.mix(|level| level.windage.areas[usize::from(is_backward)][axis]);
            forces.damping.add(along, air.dot(direction), pressure * area);
        }
    }
}
