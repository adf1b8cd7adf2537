//! Steps a body with some of its degrees of freedom held, as on a towing carriage.
//!
//! The free step's velocity is projected onto the motions that are left, in the metric of that
//! step's own matrix. That is the step which the equations of motion give with the constraints.

use super::spatial::{Mat6, Vec6};
use super::state::rotation_from_vector;
use super::{Body, Load, Response, State};
use core::array::from_fn;
use glam::{DQuat, DVec3};

/// The degrees of freedom that a body is held in. Surge and sway are level, along its heading and
/// to starboard, and heave is vertical: those are of the centre of mass. The angles are those of
/// [`State::rotation_of`].
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Locks(pub [bool; 6]);

impl Locks {
    /// The name of each, in order.
    pub const NAMES: [&str; 6] = ["surge", "sway", "heave", "roll", "pitch", "yaw"];

    fn turns_freely(self) -> bool {
        self.0[3..] == [false; 3]
    }

    /// The motion of each degree of freedom at unit rate, in the world's axes, or none if it is locked.
    fn modes(self, rotation: DQuat) -> [Vec6; 6] {
        let bow = rotation * DVec3::X;
        let across = bow.cross(DVec3::Y).normalize_or(rotation * DVec3::Z);
        let ahead = DVec3::Y.cross(across);
        let roll = if self.turns_freely() { ahead } else { bow };
        let axes = [ahead, across, DVec3::Y, roll, across, DVec3::Y];
        from_fn(|i| match (self.0[i], i < 3) {
            (true, _) => Vec6::default(),
            (false, true) => Vec6::new(axes[i], DVec3::ZERO),
            (false, false) => Vec6::new(DVec3::ZERO, axes[i]),
        })
    }

    /// The state without its velocity along what is locked.
    pub(super) fn restrain(self, state: State) -> State {
        let modes = self.modes(state.rotation.normalize());
        let motion = combined(&modes, rates(&modes, motion_of(&state), |motion| motion));
        State { velocity: motion.linear(), angular_velocity: motion.angular(), ..state }
    }

    /// The load and the new state of a [restrained](Self::restrain) body, given its free step.
    pub(super) fn hold(self, body: &Body, free: &Response, seconds: f64) -> (Load, State) {
        let (axes, centre, before) = (body.axes(), body.centre_of_mass(), body.state);
        // An inertia in the hull's frame and about its centroid, applied to a motion in the world's.
        let momentum = |matrix: Mat6, motion: Vec6| {
            let own = motion.to_body(axes);
            let own = matrix * Vec6::new(own.velocity_at(-centre), own.angular());
            let moment = own.angular() - centre.cross(own.linear());
            Vec6::new(axes.to_world(own.linear()), axes.to_world(moment))
        };
        let (rotation, unheld) = (before.rotation.normalize(), motion_of(&free.state));
        let modes = self.modes(rotation);
        let first = rates(&modes, motion_of(&before), |motion| motion);
        let last = rates(&modes, unheld, |motion| momentum(free.system.matrix, motion));
        let moved = (first + (last - first) * free.system.position_weight) * seconds;

        // The water resists what the locks changed.
        let water = free.system.matrix - Mat6::rigid(body.mass.mass, centre, body.mass.inertia);
        let reaction = momentum(water, unheld - combined(&modes, last)) * (1.0 / seconds);
        let (force, torque) =
            (free.load.force + reaction.linear(), free.load.torque + reaction.angular());

        let (shift, turn) = (combined(&modes, moved), |i: usize| modes[i].angular() * moved.0[i]);
        let turned = match self.turns_freely() {
            true => rotation_from_vector(shift.angular()) * rotation,
            false => (3..6).fold(rotation, |so_far, i| rotation_from_vector(turn(i)) * so_far),
        }
        .normalize();
        let offset = rotation * body.mass.centre - turned * body.mass.centre;
        let state = State {
            position: before.position + shift.linear() + offset,
            rotation: turned,
            velocity: combined(&modes, last).linear(),
            angular_velocity: combined(&modes, last).angular(),
        };
        (Load { force, torque, ..free.load }, self.restrain(state))
    }
}

fn motion_of(state: &State) -> Vec6 {
    Vec6::new(state.velocity, state.angular_velocity)
}

fn combined(modes: &[Vec6; 6], rates: Vec6) -> Vec6 {
    modes.iter().zip(rates.0).fold(Vec6::default(), |sum, (mode, rate)| sum + *mode * rate)
}

/// The rates of the modes that come nearest to a motion, in a metric.
fn rates(modes: &[Vec6; 6], motion: Vec6, metric: impl Fn(Vec6) -> Vec6) -> Vec6 {
    let (columns, wanted) = (modes.map(&metric), metric(motion));
    let mut matrix = Mat6(modes.map(|mode| Vec6(columns.map(|column| mode.dot(column)))));
    for (i, row) in matrix.0.iter_mut().enumerate() {
        // A locked mode has no row, and roll is the same motion as yaw when the bow points up.
        row.0[i] = if row.0[i] == 0.0 { 1.0 } else { row.0[i] * (1.0 + 1e-12) };
    }
    matrix.solve(Vec6(modes.map(|mode| mode.dot(wanted))))
}
