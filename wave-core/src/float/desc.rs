//! Plain data that describes how a hull is built.

use super::{Fitting, Foil, Propeller};
use crate::error::check;
use crate::settings::{Declared, check_physics, check_ranges, declare};
use crate::{Error, Physics, Surface, limits};
use alloc::vec::Vec;

/// The share of a sea's variance that may lie in waves too short for a hull to resolve.
const UNRESOLVED: f64 = 0.05;

declare! {
    /// Factors on the water's reactions. At the default of 1, each is what the hull's shape suggests.
    #[derive(Clone, Copy, Debug, PartialEq)]
    Coefficients;
    settings {
        /// Scales the drag from pressure, on faces that move along their normal.
        pressure_drag: f64 = 1.0, 0.0..=100.0, "";
        /// Scales the drag from friction, on all of the wet area.
        skin_drag: f64 = 1.0, 0.0..=100.0, "";
        /// Scales the damping by the waves that the hull makes.
        wave_damping: f64 = 1.0, 0.0..=100.0, "";
        /// Scales the inertia of the water that moves with the hull.
        added_mass: f64 = 1.0, 0.0..=100.0, "";
        /// Scales the air's drag on what is above the water.
        windage: f64 = 1.0, 0.0..=100.0, "" => since(Physics::V2);
    }
}

impl Default for Coefficients {
    fn default() -> Self {
        Self::blank()
    }
}

declare! {
    /// How to build a hull. The default needs no tuning.
    #[derive(Clone, Debug, PartialEq)]
    HullDesc;
    settings {
        /// The shortest wave that the hull should feel: edges are split to an eighth of it. Outside a
        /// scene, the default is the hull's length or 8 m, whichever is longer.
        shortest_wave: Option<f64> = None, limits::WAVELENGTH, "m" => unset("from the scene's waves");
        /// Most triangles in the hull. Splitting stops here, and a solid with more is simplified.
        triangles: usize = 2048, 12.0..=limits::TRIANGLES as f64, "";
        /// Replaces the triangles by at most this many generated probes.
        probes: Option<usize> = None, 4.0..=limits::PROBES as f64, "" => unset("none");
    }
    others {
        /// The version of the physical model. The default is [`Physics::V2`]. Each version gives
        /// the same trajectories in every release.
        physics: Physics = Physics::V2;
        /// Factors on drag, damping and added mass.
        coefficients: Coefficients = Coefficients::default();
        /// What drives the hull.
        propellers: Vec<Propeller> = Vec::new();
        /// Its rudders and keels.
        foils: Vec<Foil> = Vec::new();
        /// More of what drives and steers it. It needs physics 2. **Experimental.**
        fittings: Vec<Fitting> = Vec::new();
        /// The added mass in sea water, in place of the estimate. Its layout is that of
        /// [`Hydrostatics::added_mass`](super::Hydrostatics::added_mass). It needs physics 2. **Experimental.**
        added_mass_matrix: Option<[[f64; 6]; 6]> = None;
        /// Linear damping in the same layout, in N·s/m, N·s and N·m·s, in place of the estimate of
        /// radiation damping. It acts on steady motion too, and needs physics 2. **Experimental.**
        damping_matrix: Option<[[f64; 6]; 6]> = None;
        /// Rising speeds in m/s, each with the hull's resistance in calm water in newtons, in place
        /// of the estimate. It needs physics 2. **Experimental.**
        resistance: Vec<[f64; 2]> = Vec::new();
    }
}

impl Default for HullDesc {
    fn default() -> Self {
        Self::blank()
    }
}

impl HullDesc {
    /// Sets the version of the physical model.
    pub fn physics(self, physics: Physics) -> Self {
        Self { physics, ..self }
    }

    /// Sets the shortest wave that the hull should feel, in metres.
    pub fn shortest_wave(self, metres: f64) -> Self {
        Self { shortest_wave: Some(metres), ..self }
    }

    /// Sets the shortest wave so that the hull feels 95% of this surface's variance in height.
    pub fn for_waves(self, surface: &Surface<'_>) -> Self {
        let mut waves: Vec<_> = surface
            .waves()
            .map(|wave| (wave.wavelength(), wave.amplitude * wave.amplitude))
            .collect();
        waves.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut spare = UNRESOLVED * waves.iter().map(|wave| wave.1).sum::<f64>();
        let shortest = waves.into_iter().find(|&(_, variance)| {
            spare -= variance;
            spare < 0.0
        });
        let (least, most) = limits::WAVELENGTH.into_inner();
        Self { shortest_wave: shortest.map(|(length, _)| length.clamp(least, most)), ..self }
    }

    /// Sets the most triangles in the hull.
    pub fn triangles(self, triangles: usize) -> Self {
        Self { triangles, ..self }
    }

    /// Stands for the solid by at most this many probes.
    pub fn probes(self, count: usize) -> Self {
        Self { probes: Some(count), ..self }
    }

    /// Adds a propeller.
    pub fn propeller(mut self, propeller: Propeller) -> Self {
        self.propellers.push(propeller);
        self
    }

    /// Adds a rudder or a keel.
    pub fn foil(mut self, foil: Foil) -> Self {
        self.foils.push(foil);
        self
    }

    /// Adds a thruster, a foil or a sail.
    ///
    /// **Experimental.**
    pub fn fitting(mut self, fitting: Fitting) -> Self {
        self.fittings.push(fitting);
        self
    }

    /// Checks all but the fittings' own ranges and the user's own numbers.
    pub(super) fn check(&self) -> Result<(), Error> {
        check_ranges(&self.coefficients)?;
        check_ranges(self)?;
        let fittings = self.propellers.len() + self.foils.len();
        check("propellers and foils", fittings as f64, 0.0..=limits::FITTINGS as f64, "in all")?;
        let all = fittings + self.fittings.len();
        check("fittings", all as f64, 0.0..=limits::FITTINGS as f64, "with propellers and foils")?;
        for (field, given) in [
            ("fitting", !self.fittings.is_empty()),
            ("added_mass_matrix", self.added_mass_matrix.is_some()),
            ("damping_matrix", self.damping_matrix.is_some()),
            ("resistance", !self.resistance.is_empty()),
        ] {
            if given && self.physics == Physics::V1 {
                return Err(Error::new(field, "needs physics 2"));
            }
        }
        check_physics([self], self.physics)?;
        check_physics([&self.coefficients], self.physics)?;
        check_physics(&self.propellers, self.physics)?;
        check_physics(&self.foils, self.physics)
    }
}
