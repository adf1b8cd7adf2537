//! Planing, by Savitsky's equations ("Hydrodynamic design of planing hulls", 1964).
//!
//! They are applied to each side of the wet bottom, with its own length and angle of attack. So a
//! V bottom resists sideslip, and banks into a turn.

use super::Forces;
use super::sums::{Bottom, Wetted};
use crate::GRAVITY;
use crate::float::smoothstep;
use crate::float::spatial::Vec6;
use crate::float::tables::Tables;
use crate::mesh::clip::WorldAxes;
use core::f64::consts::{FRAC_1_PI, FRAC_PI_2, PI};
use glam::{DVec2, DVec3};

/// Planing sets in between these Froude numbers, on the beam and on the length.
const BEAM_FROUDE: [f64; 2] = [0.6, 1.4];
const LENGTH_FROUDE: [f64; 2] = [0.35, 0.7];

/// The equations hold up to this trim, in radians. Beyond it the lift is in proportion.
const MOST_TRIM: f64 = 0.3;

/// The most that the deadrise takes from the lift. The equation would take it all from a light load.
const MOST_DEADRISE_LOSS: f64 = 0.7;

/// The lift replaces the buoyancy of at most this many wedges of the wetted length and trim.
const WEDGES: f64 = 1.5;

/// Nor does it replace more than this many times itself, which limits how far a hull squats.
const MOST_SQUAT: f64 = 1.25;

/// The pressure peaks at the spray's root, so it acts this much farther out than the middle of a side.
const OUTBOARD: f64 = 1.25;

/// The keel's side force acts in halves, at these shares of the length ahead of the centre of mass.
/// They are chosen so that a runabout holds its course, and turns as tightly as real ones do.
const KEEL: [f64; 2] = [0.22, -0.28];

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

    /// One side's wetted area over what the undisturbed surface cuts off. Water piles up under a V
    /// bottom, which widens its wet triangle by π/2 (Wagner) until that reaches the chine.
    fn pile_up(&self, side: &Bottom) -> f64 {
        let abeam = self.ahead.cross(DVec3::Y);
        let offset = side.moment.dot(abeam).abs() / (side.plan * self.beam + 1e-30);
        // The keel's wetted length less the chine's, over their mean, follows from the centroid.
        let taper = (6.0 - 24.0 * offset).max(0.0);
        let is_vee = smoothstep(0.0, 0.1, side.normal.dot(abeam).abs() / (side.plan + 1e-30));
        1.0 + is_vee * ((0.5 - FRAC_1_PI) * taper).min(FRAC_PI_2 - 1.0)
    }

    /// The wet bottom's area and mean length.
    pub fn wetted(&self, wetted: &Wetted) -> [f64; 2] {
        let (mut area, mut length) = (0.0, 0.0);
        for side in &wetted.bottoms {
            let plan = side.plan * self.pile_up(side);
            area += plan * side.normal.length() / (1e-30 - side.normal.y);
            length += plan / (self.beam + 1e-30);
        }
        [area, length]
    }

    /// Adds the side force of the keel, which is a wing as deep as the hull's draft at rest (Jones).
    /// The bottom's two sides alone give too little, since their lift is limited to the weight.
    pub fn add_side_force(
        &self,
        wetted: &Wetted,
        (centre_of_mass, level): (DVec3, WorldAxes),
        size: DVec2,
        factor: f64,
        forces: &mut Forces,
    ) {
        let (wet, draft) =
            ((self.wetted(wetted)[1] / (0.3 * self.beam)).min(1.0), size.y.min(0.25 * self.beam));
        let strength =
            self.share * factor * wet * forces.density * self.speed * FRAC_PI_2 * draft * draft;
        let normal = forces.at_mid_step(level.z);
        for share in KEEL {
            forces.damp(centre_of_mass + self.ahead * (share * size.x), normal, 0.5 * strength);
        }
    }

    /// Adds the lift, and takes away the buoyancy that the equations include in it. Returns the
    /// volume of water that weighs as much as the lift.
    pub fn add_lift(&self, wetted: &Wetted, up: DVec3, factor: f64, forces: &mut Forces) -> f64 {
        let Self { ahead, speed, beam, .. } = *self;
        let (share, froude_squared) = (self.share * factor, speed * speed / (GRAVITY * beam));
        let (mut wedges, mut lift, mut normals) = (0.0, 0.0, DVec3::ZERO);
        for side in wetted.bottoms.iter().filter(|side| side.plan > 1e-9 * beam * beam) {
            let (normal, centre) = (side.normal.normalize(), side.moment / side.plan);
            let (pile_up, middle) = (self.pile_up(side), centre.dot(ahead));
            let length = 2.0 * side.plan * pile_up / beam;
            let ratio = length / beam;
            let pressure_at = 0.75 - 1.0 / (5.21 * froude_squared / (ratio * ratio) + 2.39);
            let aft = self.transom.max(middle - 0.8 * length);
            let (across, offset) = (normal.cross(ahead), centre.dot(ahead.cross(DVec3::Y)));
            let outward = (OUTBOARD * pile_up - 1.0) * offset.clamp(-0.2 * beam, 0.2 * beam);
            let point = centre + ahead * (aft + pressure_at * length - middle) + across * outward;

            // The equations are for steady motion. Slender-body theory adds the damping of pitch and
            // roll, which is that of the transom's section, a plate on the surface.
            let (arm, abeam) = (pressure_at * length, ahead.cross(up).normalize_or_zero());
            let section = share * forces.density * speed * (PI / 16.0) * beam * beam;
            forces.damping.add(Vec6::new(DVec3::ZERO, abeam), 0.0, section * arm * arm);
            forces.damping.add(
                Vec6::new(DVec3::ZERO, up.cross(abeam)),
                0.0,
                section * beam * beam / 32.0,
            );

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
            lift += 0.25 * speed * speed * beam * beam * coefficient / GRAVITY;
            normals += side.normal;
        }
        let Some(buoyancy_at) = wetted.displaced.centre(up) else { return 0.0 };
        // It is taken on the centre plane, which leaves the righting moment.
        let in_plane = |vector: DVec3| ahead * vector.dot(ahead) + DVec3::Y * vector.y;
        let down = in_plane(normals).normalize_or_zero();
        let volume = wedges.min(wetted.displaced.volume).min(MOST_SQUAT * lift);
        let loss = share * forces.density * GRAVITY * volume * up.y.max(0.0);
        forces.passive += Vec6::force_at(in_plane(buoyancy_at), down * loss);
        share * lift
    }
}
