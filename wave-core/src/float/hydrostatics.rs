//! A hull in flat water: what it displaces, where it floats, and whether it stays upright.

use super::spatial::Mat6;
use super::state::rotation_from_vector;
use super::wetted::WaterSample;
use super::{Hull, MassProperties, State, dynamics, v1};
use crate::error::check;
use crate::mesh::clip::{Displaced, Waterplane, WorldAxes};
use crate::{Error, WATER_DENSITY, limits};
use alloc::vec::Vec;
use core::fmt;
use glam::{DQuat, DVec3};

/// The hydrostatics of a hull in one pose, in flat water that fills y < 0. Positions are in the
/// world's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hydrostatics {
    /// The displaced volume, in m³.
    pub displaced_volume: f64,
    /// The centre of that volume, in metres, unless there is none.
    pub centre_of_buoyancy: Option<DVec3>,
    /// The depth of the lowest point, in metres; negative if it is in the air.
    pub draft: f64,
    /// The wetted area in m², without the waterplane.
    pub wetted_area: f64,
    /// The area inside the waterline, in m².
    pub waterplane_area: f64,
    /// The centre of that area, in metres, unless there is none.
    pub centre_of_flotation: Option<DVec3>,
    /// The waterplane's least and greatest second moment about that centre, in m⁴: for roll and
    /// for pitch.
    pub waterplane_moments: [f64; 2],
    /// The added-mass matrix, in the body's axes and about its origin. Rows and columns are x, y,
    /// z, then rotations about them. In kg, kg·m and kg·m².
    pub added_mass: [[f64; 6]; 6],
}

impl Hydrostatics {
    /// The transverse and the longitudinal metacentric height (GM), in metres, for a centre of mass
    /// at this height in the world. Negative is unstable. `None` if the hull is dry.
    pub fn metacentric_heights(&self, centre_of_mass_y: f64) -> Option<[f64; 2]> {
        let rise = self.centre_of_buoyancy?.y - centre_of_mass_y;
        Some(self.waterplane_moments.map(|moment| rise + moment / self.displaced_volume))
    }
}

/// A body held upright, at the depth where it displaces its own weight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Upright {
    /// The height of the body's origin over the water, in metres.
    pub height: f64,
    /// The transverse and the longitudinal metacentric height (GM), in metres.
    pub metacentric_heights: [f64; 2],
    /// The hydrostatics with the body's origin at (0, `height`, 0).
    pub hydrostatics: Hydrostatics,
}

/// Why a body will not float as it is drawn. It prints as a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    /// It is heavier than the water that it can displace.
    #[non_exhaustive]
    Sinks {
        /// The most that the hull can carry, in kilograms.
        capacity: f64,
    },
    /// It will roll over, or lie at a heel.
    #[non_exhaustive]
    Unstable {
        /// Its transverse metacentric height, in metres.
        metacentric_height: f64,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Sinks { capacity } => {
                write!(f, "it will sink: its hull carries at most {capacity:.3} kg")
            }
            Self::Unstable { metacentric_height: gm } => write!(
                f,
                "it is unstable upright, with a metacentric height of {gm:.3} m: \
                 lower its centre_of_mass by more than that, or keep masts and sails out of its hull"
            ),
        }
    }
}

impl Hull {
    /// The hull's hydrostatics with its origin at `position`, in flat water that fills y < 0.
    ///
    /// # Errors
    /// If the pose fails [`State::check`].
    pub fn hydrostatics(&self, position: DVec3, rotation: DQuat) -> Result<Hydrostatics, Error> {
        State::at(position, rotation).check()?;
        let axes = WorldAxes::of(rotation.normalize());
        let centre = position + axes.to_world(self.centre);
        let (displaced, waterplane, added_mass) = self.immerse(axes, -centre.y);
        let [keel, top] = self.geometry.span(axes.up);
        let pierces = waterplane.area > 1e-12 * self.volume / (top - keel);
        let flotation = waterplane.centre();

        Ok(Hydrostatics {
            displaced_volume: displaced.volume.max(0.0),
            centre_of_buoyancy: displaced
                .centre(axes.up)
                .map(|point| centre + axes.to_world(point)),
            draft: -centre.y - keel,
            wetted_area: displaced.wetted_area,
            waterplane_area: if pierces { waterplane.area } else { 0.0 },
            centre_of_flotation: pierces
                .then(|| DVec3::new(centre.x + flotation.x, 0.0, centre.z + flotation.y)),
            waterplane_moments: if pierces { waterplane.principal() } else { [0.0; 2] },
            added_mass: added_mass.moved(self.centre).0.map(|row| row.0),
        })
    }

    /// Where a body of this mass floats when it is held upright. `None` if it sinks.
    ///
    /// # Errors
    /// If the mass fails [`MassProperties::check`].
    pub fn upright(&self, mass: &MassProperties) -> Result<Option<Upright>, Error> {
        let Some(hydrostatics) = self.afloat(mass, DQuat::IDENTITY)? else { return Ok(None) };
        let height = -hydrostatics.draft - self.centre.y - self.geometry.span(DVec3::Y)[0];
        let heights = hydrostatics.metacentric_heights(height + mass.centre.y);
        Ok(heights.map(|metacentric_heights| Upright { height, metacentric_heights, hydrostatics }))
    }

    /// The righting arm (GZ) in metres at a heel in degrees, with trim held level and the body at
    /// its own displacement. Heel is right-handed about X, or about Z if the hull is longer that
    /// way. An arm with the heel's sign rights the body. `None` if it sinks.
    ///
    /// # Errors
    /// If the mass fails [`MassProperties::check`], or the heel is not finite.
    pub fn righting_arm(&self, mass: &MassProperties, heel: f64) -> Result<Option<f64>, Error> {
        let size = self.bounds[1] - self.bounds[0];
        let keel = if size.z > size.x { DVec3::Z } else { DVec3::X };
        let rotation = rotation_from_vector(
            keel * check("heel", heel, limits::ANGLE, "degrees")?.to_radians(),
        );
        let buoyancy_at = self.afloat(mass, rotation)?.and_then(|afloat| afloat.centre_of_buoyancy);
        Ok(buoyancy_at.map(|point| (point - rotation * mass.centre).dot(keel.cross(DVec3::Y))))
    }

    /// Whether a body of this mass would sink or capsize.
    ///
    /// # Errors
    /// If the mass fails [`MassProperties::check`].
    pub fn warning(&self, mass: &MassProperties) -> Result<Option<Warning>, Error> {
        let Some(upright) = self.upright(mass)? else {
            return Ok(Some(Warning::Sinks { capacity: WATER_DENSITY * self.volume }));
        };
        // A ball or a log has a GM of 0, but its facets give it a small one of either sign.
        let tolerance = (self.bounds[1] - self.bounds[0]).y * if self.round { 0.05 } else { 1e-9 };
        let metacentric_height = upright.metacentric_heights[0];
        Ok((metacentric_height < -tolerance).then_some(Warning::Unstable { metacentric_height }))
    }

    /// What is displaced, the waterplane and the added mass, with the hull's centroid at this depth.
    fn immerse(&self, axes: WorldAxes, depth: f64) -> (Displaced, Waterplane, Mat6) {
        let mut positions = Vec::new();
        self.geometry.positions(axes, &mut positions);
        let samples: Vec<_> =
            positions.iter().map(|position| WaterSample::still(depth - position.y)).collect();
        match &self.tables {
            Some(tables) => dynamics::immerse(self, tables, &samples, axes),
            None => v1::immerse(self, &samples, axes),
        }
    }

    /// The hydrostatics at this rotation, with the origin on the Y axis, where buoyancy equals the
    /// weight.
    fn afloat(
        &self,
        mass: &MassProperties,
        rotation: DQuat,
    ) -> Result<Option<Hydrostatics>, Error> {
        mass.check()?;
        let wanted = mass.mass / WATER_DENSITY;
        if wanted > self.volume * (1.0 + 1e-12) {
            return Ok(None);
        }
        // Newton's method, safeguarded by bisection. The volume's derivative is the waterplane
        // area.
        let axes = WorldAxes::of(rotation);
        let [mut low, mut high] = self.geometry.span(axes.up);
        let mut depth = low + (high - low) * wanted / self.volume;
        for _ in 0..64 {
            let (displaced, waterplane, _) = self.immerse(axes, depth);
            let shortfall = wanted - displaced.volume;
            if shortfall.abs() <= 1e-12 * wanted {
                break;
            }
            *(if shortfall > 0.0 { &mut low } else { &mut high }) = depth;
            let next = depth + shortfall / waterplane.area;
            depth = if low < next && next < high { next } else { 0.5 * (low + high) };
        }
        self.hydrostatics(DVec3::NEG_Y * (depth + axes.up.dot(self.centre)), rotation).map(Some)
    }
}
