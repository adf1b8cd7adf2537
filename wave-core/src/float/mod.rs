//! Floating bodies: hulls, the hydrodynamic load on them, and a stepper for programs that have no
//! physics engine.
//!
//! ```
//! use wave_core::float::{Body, Hull, HullDesc, Scratch, Weight};
//! use wave_core::{Sea, SeaDesc, glam::dvec3, mesh::Solid};
//!
//! let sea = Sea::new(&SeaDesc::default())?;
//! let hull = Hull::new(&Solid::cuboid(dvec3(4.0, 1.0, 2.0))?, &HullDesc::default())?;
//! let mass = hull.mass(Weight::Draft(0.25))?;
//! let (mut raft, mut scratch) = (Body::new(hull, mass), Scratch::default());
//! for frame in 0..1200 {
//!     raft.step(&sea.at(f64::from(frame) / 60.0)?, 1.0 / 60.0, &mut scratch)?;
//! }
//! assert!((raft.state.position.y - 0.25).abs() < 1e-3);
//! # Ok::<(), wave_core::Error>(())
//! ```
//!
//! Everything here is scalar IEEE arithmetic and `libm` in a fixed order, so the same inputs give
//! the same bits on every platform.

mod batch;
mod body;
mod contact;
mod desc;
mod dynamics;
mod facets;
mod fittings;
mod geometry;
mod hull;
mod hydrostatics;
mod inertial;
mod lanes;
mod load;
mod lock;
mod mass;
mod probes;
mod reactions;
mod response;
mod seakeeping;
mod spatial;
mod state;
mod stiffness;
mod tables;
mod v1;
mod walls;
mod wetted;

pub use batch::{Scratch, loads, step, step_at, step_locked};
pub use body::{Body, CONTROLS, Input, RUDDER, THROTTLE};
pub use desc::{Coefficients, HullDesc};
pub use fittings::{Fitting, Foil, Propeller, Thruster};
pub use hull::Hull;
pub use hydrostatics::{Hydrostatics, Upright, Warning};
pub use inertial::Acceleration;
pub use load::{Load, Step};
pub use lock::Locks;
pub use mass::{MassProperties, Weight};
pub use probes::{Probe, ProbeState};
pub use reactions::Reactions;
pub use response::Mover;
pub use seakeeping::{Rao, RegularWave};
pub use state::State;
pub(crate) use {batch::check_all, batch::respond, response::Mobility, response::Response};

use crate::mesh::check_vector;

/// Rises smoothly from 0 at `low` to 1 at `high`.
pub(crate) fn smoothstep(low: f64, high: f64, value: f64) -> f64 {
    let t = ((value - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
