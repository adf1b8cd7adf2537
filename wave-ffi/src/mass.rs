//! Mass and stability

use crate::geometry::{wave_quat, wave_vec3};
use crate::hull::wave_hull;
use crate::memory::{Out, need, records, write_output, write_record};
use crate::status::{WAVE_UNSET, choose, guard, wave_status};
use std::array;
use wave_core::axes::Conversion;
use wave_core::float::{MassProperties, Warning, Weight};
use wave_core::glam::{DMat3, DVec3};

/// A body's mass properties, in its own frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct wave_mass {
    /// In kg.
    pub mass: f64,
    /// The centre of mass.
    pub centre: wave_vec3,
    /// The inertia tensor about that centre, in kg*unit^2.
    pub inertia: [[f64; 3]; 3],
}

/// For wave_hull_mass: the amount is mass over the hull's whole volume, in kg/m^3.
pub const WAVE_BY_DENSITY: u32 = 0;
/// It is in kg.
pub const WAVE_BY_MASS: u32 = 1;
/// It is how deep the keel should lie, in units.
pub const WAVE_BY_DRAFT: u32 = 2;

/// The hydrostatics of a hull in one pose, in flat water whose level is 0. Positions are in the world's frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_hydrostatics {
    /// Set by WAVE_HYDROSTATICS_INIT.
    pub size: usize,
    /// In units^3.
    pub displaced_volume: f64,
    /// The centre of that volume, or all WAVE_UNSET.
    pub centre_of_buoyancy: wave_vec3,
    /// Depth of the lowest point, in units. It is negative in the air.
    pub draft: f64,
    /// In units^2.
    pub wetted_area: f64,
    /// The area inside the waterline, in units^2.
    pub waterplane_area: f64,
    /// The centre of that area, or all WAVE_UNSET.
    pub centre_of_flotation: wave_vec3,
    /// Its least and its greatest second moment about that centre, in units^4.
    pub waterplane_moments: [f64; 2],
    /// The inertia of the water that moves with the hull, about the body's origin: along its X, Y
    /// and Z, and then about them.
    pub added_mass: [[f64; 6]; 6],
}

/// The initial stability of a body held upright, at the depth where it displaces its own weight.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_stability {
    /// Set by WAVE_STABILITY_INIT.
    pub size: usize,
    /// 1 if it is too heavy to float, which leaves the heights WAVE_UNSET.
    pub sinks: u32,
    /// 1 if it will roll over, or lie at a heel.
    pub unstable: u32,
    /// Height of its origin over the water, in units.
    pub height: f64,
    /// Transverse and longitudinal (GM), in units.
    pub metacentric_heights: [f64; 2],
}

records!(wave_hydrostatics, wave_stability);

/// The mass of a hull filled evenly. By mass or by draft, its centre is then moved level until the
/// hull floats on an even keel. Change any field afterwards: a real boat carries its weight lower.
#[unsafe(no_mangle)]
pub extern "C" fn wave_hull_mass(
    hull: Option<&wave_hull>,
    by: u32,
    amount: f64,
    mass: Out<wave_mass>,
) -> wave_status {
    let weigh = || {
        let wave_hull { hull, axes, .. } = need(hull, "hull")?;
        let draft = Weight::Draft(axes.inward().length(amount));
        let weight = choose("by", by, &[Weight::Density(amount), Weight::Mass(amount), draft])?;
        Ok(wave_mass::new(hull.mass(weight)?, axes.outward()))
    };
    guard(|| write_output(mass, "mass", weigh))
}

/// Computes the hydrostatics of a hull with its origin at `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_hull_hydrostatics(
    hull: Option<&wave_hull>,
    position: wave_vec3,
    rotation: wave_quat,
    hydrostatics: *mut wave_hydrostatics,
) -> wave_status {
    let measure = || {
        let wave_hull { hull, axes, .. } = need(hull, "hull")?;
        let (inward, to) = (axes.inward(), axes.outward());
        let found =
            hull.hydrostatics(inward.vector(position.into()), inward.rotation(rotation.into()))?;
        let centre = |point: Option<DVec3>| point.map_or(wave_vec3::UNSET, |p| to.vector(p).into());
        Ok(wave_hydrostatics {
            size: 0,
            displaced_volume: to.volume(found.displaced_volume),
            centre_of_buoyancy: centre(found.centre_of_buoyancy),
            draft: to.length(found.draft),
            wetted_area: to.area(found.wetted_area),
            waterplane_area: to.area(found.waterplane_area),
            centre_of_flotation: centre(found.centre_of_flotation),
            waterplane_moments: found.waterplane_moments.map(|moment| to.area(to.area(moment))),
            added_mass: convert_matrix(found.added_mass, to, inward),
        })
    };
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(hydrostatics, "hydrostatics", measure) })
}

/// Says where a body of this mass floats, and whether it stays upright.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_hull_stability(
    hull: Option<&wave_hull>,
    mass: Option<&wave_mass>,
    stability: *mut wave_stability,
) -> wave_status {
    let measure = || {
        let wave_hull { hull, axes, .. } = need(hull, "hull")?;
        let (mass, to) = (need(mass, "mass")?.to_core(axes.inward()), axes.outward());
        let upright = hull.upright(&mass)?;
        Ok(wave_stability {
            size: 0,
            sinks: upright.is_none().into(),
            unstable: matches!(hull.warning(&mass)?, Some(Warning::Unstable { .. })).into(),
            height: upright.map_or(WAVE_UNSET, |upright| to.length(upright.height)),
            metacentric_heights: upright.map_or([WAVE_UNSET; 2], |upright| {
                upright.metacentric_heights.map(|gm| to.length(gm))
            }),
        })
    };
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(stability, "stability", measure) })
}

/// The righting arm (GZ) in units at a heel in degrees, or WAVE_UNSET if the body sinks. An arm with
/// the heel's sign rights it. Positive heel is to starboard for a hull that is longest along X, and
/// otherwise towards -X.
#[unsafe(no_mangle)]
pub extern "C" fn wave_hull_righting_arm(
    hull: Option<&wave_hull>,
    mass: Option<&wave_mass>,
    heel: f64,
    arm: Out<f64>,
) -> wave_status {
    let measure = || {
        let wave_hull { hull, axes, .. } = need(hull, "hull")?;
        let arm = hull.righting_arm(&need(mass, "mass")?.to_core(axes.inward()), heel)?;
        Ok(arm.map_or(WAVE_UNSET, |arm| axes.outward().length(arm)))
    };
    guard(|| write_output(arm, "arm", measure))
}

/// Converts a matrix from motions to loads. `back` is the reverse of `to`.
pub(crate) fn convert_matrix(
    rows: [[f64; 6]; 6],
    to: Conversion,
    back: Conversion,
) -> [[f64; 6]; 6] {
    let columns: [[f64; 6]; 6] = array::from_fn(|motion| {
        let axis = DVec3::AXES[motion % 3];
        let (first, along) = if motion < 3 { (0, back.vector(axis)) } else { (3, back.spin(axis)) };
        let load = rows.map(|row| DVec3::from_slice(&row[first..]).dot(along));
        let (linear, angular) =
            (to.vector(DVec3::from_slice(&load)), to.torque(DVec3::from_slice(&load[3..])));
        [linear.x, linear.y, linear.z, angular.x, angular.y, angular.z]
    });
    array::from_fn(|row| columns.map(|column| column[row]))
}

impl wave_mass {
    pub(crate) fn new(mass: MassProperties, to: Conversion) -> Self {
        let inertia = to.inertia(mass.inertia).to_cols_array_2d();
        Self { mass: mass.mass, centre: to.vector(mass.centre).into(), inertia }
    }

    pub(crate) fn to_core(self, to: Conversion) -> MassProperties {
        let inertia = to.inertia(DMat3::from_cols_array_2d(&self.inertia));
        MassProperties { mass: self.mass, centre: to.vector(self.centre.into()), inertia }
    }
}
