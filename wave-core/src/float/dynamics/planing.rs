//! Planing, by Savitsky's equations ("Hydrodynamic design of planing hulls", 1964).
//!
//! They are applied to each side of the wet bottom, with its own length and angle of attack. So a
//! V bottom resists sideslip, and banks into a turn.

use super::Forces;
use super::sums::Wetted;
use crate::GRAVITY;
use crate::float::smoothstep;
use crate::float::spatial::Vec6;
use crate::float::tables::Tables;
use glam::DVec3;

/// Planing sets in between these Froude numbers, on the beam and on the length.
const BEAM_FROUDE: [f64; 2] = [0.6, 1.4];
const LENGTH_FROUDE: [f64; 2] = [0.35, 0.7];

/// The equations hold up to this trim, in radians. Beyond it the lift is in proportion.
const MOST_TRIM: f64 = 0.3;

/// The most that the deadrise takes from the lift. The equation would take it all from a light load.
const MOST_DEADRISE_LOSS: f64 = 0.7;

/// The lift replaces the buoyancy of at most this many wedges of the wetted length and trim.
const WEDGES: f64 = 1.5;

#[derive(Clone, Copy)]
pub(super) struct Planing {
    /// From 0 for a hull that only displaces, to 1.
    pub share: f64,
    /// The direction of travel along the hull, and the speed that way.
    ahead: DVec3,
    speed: f64,
    /// The transom's distance ahead of the centroid, and the beam there.
    transom: f64,
    beam: f64,
}

impl Planing {
    /// `velocity` is through the water. `afloat` is 0 for a hull that cannot plane now.
    pub fn new(tables: &Tables, velocity: DVec3, length: f64, afloat: f64) -> Self {
        let axis = tables.upright().axes.x;
        let (speed, sign) = (velocity.dot(axis).abs(), velocity.dot(axis).signum());
        let bottom = tables.form.bottoms[usize::from(sign < 0.0)];
        let onset = |[low, high]: [f64; 2], size: f64| {
            smoothstep(low, high, speed / libm::sqrt(GRAVITY * size + 1e-30))
        };
        let share = afloat
            * bottom.fullness
            * onset(BEAM_FROUDE, bottom.beam)
            * onset(LENGTH_FROUDE, length);
        Self { share, ahead: axis * sign, speed, transom: bottom.transom * sign, beam: bottom.beam }
    }

    /// The wet bottom's area and mean length.
    pub fn wetted(&self, wetted: &Wetted) -> [f64; 2] {
        let [port, starboard] = wetted.bottoms;
        let area =
            wetted.bottoms.map(|side| side.plan * side.normal.length() / (1e-30 - side.normal.y));
        [area[0] + area[1], (port.plan + starboard.plan) / (self.beam + 1e-30)]
    }

    /// Adds the lift, and takes away the buoyancy that the equations include in it.
    pub fn add_lift(&self, wetted: &Wetted, up: DVec3, factor: f64, forces: &mut Forces) {
        let Self { ahead, speed, beam, .. } = *self;
        let (share, froude_squared) = (self.share * factor, speed * speed / (GRAVITY * beam));
        let (mut wedges, mut normals) = (0.0, DVec3::ZERO);
        for side in wetted.bottoms.iter().filter(|side| side.plan > 1e-9 * beam * beam) {
            let (normal, centre) = (side.normal.normalize(), side.moment / side.plan);
            let (length, middle) = (2.0 * side.plan / beam, centre.dot(ahead));
            let ratio = length / beam;
            let pressure_at = 0.75 - 1.0 / (5.21 * froude_squared / (ratio * ratio) + 2.39);
            let aft = self.transom.max(middle - 0.8 * length);
            let point = centre + ahead * (aft + pressure_at * length - middle);

            let (cosine, normal) = (-normal.y, forces.at_mid_step(normal));
            let trim =
                (forces.relative.velocity_at(point).dot(normal) / (speed * cosine)).min(MOST_TRIM);
            if trim <= 1e-9 {
                continue;
            }
            let sine = side.normal.dot(ahead.cross(DVec3::Y)).abs();
            let deadrise = libm::atan2(sine, -side.normal.y).to_degrees();
            let flat = libm::pow(trim.to_degrees(), 1.1)
                * libm::sqrt(ratio)
                * (0.012 + 0.0055 * ratio * ratio / froude_squared);
            let coefficient =
                flat - (0.0065 * deadrise * libm::pow(flat, 0.6)).min(MOST_DEADRISE_LOSS * flat);
            // Half of the lift, over the speed along the normal. As damping it can only remove energy.
            let strength = 0.25 * speed * beam * beam * coefficient / (trim * cosine * cosine);
            forces.damp(point, normal, share * forces.density * strength);
            wedges += 0.25 * WEDGES * trim * beam * length * length;
            normals += side.normal;
        }
        let Some(buoyancy_at) = wetted.displaced.centre(up) else { return };
        // It is taken on the centre plane, which leaves the righting moment.
        let in_plane = |vector: DVec3| ahead * vector.dot(ahead) + DVec3::Y * vector.y;
        let down = in_plane(normals).normalize_or_zero();
        let loss =
            share * forces.density * GRAVITY * wedges.min(wetted.displaced.volume) * up.y.max(0.0);
        forces.passive += Vec6::force_at(in_plane(buoyancy_at), down * loss);
    }
}
