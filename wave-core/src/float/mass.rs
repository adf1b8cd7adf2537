//! A body's mass, centre of mass and inertia.

use super::{Hull, check_vector};
use crate::error::check;
use crate::{Error, WATER_DENSITY, limits};
use glam::{DMat3, DQuat, DVec3};

/// One of three ways to say how heavy a body is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Weight {
    /// Mass over the hull's whole volume, in kg/m³.
    Density(f64),
    /// The mass, in kilograms.
    Mass(f64),
    /// How deep the hull's lowest point should lie when it floats upright, in metres.
    Draft(f64),
}

/// A body's mass, centre of mass and inertia, in its own frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassProperties {
    /// The mass, in kilograms.
    pub mass: f64,
    /// The centre of mass, in metres.
    pub centre: DVec3,
    /// The inertia tensor about the centre of mass, in kg·m².
    pub inertia: DMat3,
}

impl MassProperties {
    /// Checks that these are the properties of a possible body.
    ///
    /// # Errors
    /// If the mass is not positive, a number is NaN or past its limit, or the inertia is not
    /// symmetric and positive definite.
    pub fn check(&self) -> Result<(), Error> {
        check("mass", self.mass, limits::MASS, "kg")?;
        check_vector("centre_of_mass", self.centre, limits::BODY_OFFSET, "m")?;
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = self.inertia;
        let trace = x.x + y.y + z.z;
        let skew = (x.y - y.x).abs() + (y.z - z.y).abs() + (z.x - x.z).abs();
        let positive = x.x > 0.0 && x.x * y.y > x.y * y.x && self.inertia.determinant() > 0.0;
        if !(positive && skew <= 1e-5 * trace) {
            return Err(Error::new("inertia", "must be symmetric, and positive about every axis"));
        }
        // Far outside this range, adding the added mass would round the body's own inertia away.
        for moment in [x.x, y.y, z.z] {
            check("inertia over mass", moment / self.mass, 1e-9..=1e9, "m²")?;
        }
        Ok(())
    }

    /// Checks the triangle inequality of the principal moments, to 1% so that a thin plate's
    /// rounded figures pass. It holds if the mass's covariance is positive.
    pub(super) fn check_moments(&self) -> Result<(), Error> {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = self.inertia;
        let covariance = DMat3::IDENTITY * (0.5025 * (x.x + y.y + z.z)) - self.inertia;
        let DMat3 { x_axis: x, y_axis: y, .. } = covariance;
        if x.x > 0.0 && x.x * y.y > x.y * y.x && covariance.determinant() > 0.0 {
            return Ok(());
        }
        let rule = "is impossible: no principal moment can be more than the sum of the other two";
        Err(Error::new("inertia", rule))
    }
}

impl Hull {
    /// The mass properties of this hull filled evenly to that weight. A mass or a draft says
    /// nothing of where the weight lies, so for those the centre of mass is then moved level until
    /// the hull floats on an even keel, as it is drawn. Change any field afterwards: a real boat
    /// carries its weight lower.
    ///
    /// # Errors
    /// If the weight is not positive, or a draft is more than the hull's height.
    pub fn mass(&self, weight: Weight) -> Result<MassProperties, Error> {
        let mass = match weight {
            Weight::Density(density) => {
                check("density", density, limits::DENSITY, "kg/m³")? * self.volume
            }
            Weight::Mass(mass) => {
                check("mass", mass, limits::MASS, "kg")?;
                let density = mass / self.volume;
                check("mass over the hull's volume", density, limits::DENSITY, "kg/m³")?;
                mass
            }
            Weight::Draft(draft) => {
                let [keel, top] = self.bounds.map(|corner| corner.y);
                check("draft", draft, 1e-4..=top - keel, "m")?;
                let afloat = self.hydrostatics(DVec3::NEG_Y * (keel + draft), DQuat::IDENTITY)?;
                WATER_DENSITY * afloat.displaced_volume
            }
        };
        let mut even = MassProperties {
            mass,
            centre: self.centre,
            inertia: inertia_of(self.covariance) * mass,
        };
        even.check()?;
        if !matches!(weight, Weight::Density(_))
            && let Some(point) =
                self.upright(&even)?.and_then(|at| at.hydrostatics.centre_of_buoyancy)
        {
            even.centre = point.with_y(self.centre.y);
        }
        Ok(even)
    }
}

/// The inertia tensor of a mass whose ∫ r·rᵀ dm is `covariance`.
pub(super) fn inertia_of(covariance: DMat3) -> DMat3 {
    DMat3::IDENTITY * (covariance.x_axis.x + covariance.y_axis.y + covariance.z_axis.z) - covariance
}
