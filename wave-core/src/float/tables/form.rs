//! Measures of a hull's form that govern its drag, its lift and its windage. X is its long axis.

use super::cut::{Face, bounds, centre, halves};
use crate::float::smoothstep;
use crate::mesh::area_vector;
use core::f64::consts::{FRAC_PI_2, FRAC_PI_4};
use glam::DVec3;

/// The pressure coefficients of a face that meets the flow, and of one that leaves it. They give a
/// cube a drag coefficient of 1.1 and a sphere 0.55.
pub(in crate::float) const FACE_PRESSURE: [f64; 2] = [0.8, 0.3];

/// The share of a submerged hull's length, at its trailing end, whose section sheds its lift.
const TAIL: f64 = 0.03;

/// Pairs here are for moving towards +X and towards −X.
#[derive(Clone, Copy, Debug)]
pub(in crate::float) struct Form {
    /// From 0 for a hull that is as wide as it is long, to 1 for one that has a length to move along.
    pub slenderness: f64,
    /// For the end that leads: the mean of n·X² over its frontal area. It is 1 for a flat end.
    pub bluntness: [f64; 2],
    pub bottoms: [PlaningBottom; 2],
}

/// The end of a bottom from which the flow would leave.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::float) struct PlaningBottom {
    /// Its x.
    pub transom: f64,
    /// The width between its chines.
    pub beam: f64,
    /// From 0 for a pointed or rounded end, to 1 for one as wide as the rest of the bottom.
    pub fullness: f64,
}

impl Form {
    /// `wet` is the part of `faces` below a usual waterline.
    pub(super) fn new(faces: &[Face], wet: &[Face]) -> Self {
        let [low, high] = bounds(wet);
        let length = high.x - low.x;
        let plan: f64 = wet.iter().map(|&face| (-area_vector(face).y).max(0.0)).sum();
        let slenderness = smoothstep(1.3, 2.3, length * length / plan.max(1e-30));
        let bluntness = [1.0, -1.0].map(|sign| {
            let (mut weighted, mut frontal) = (1e-30, 1e-30);
            for &face in wet {
                let (normal, area) = area_vector(face).normalize_and_length();
                let cosine = (sign * normal.x).max(0.0);
                weighted += area * cosine * cosine * cosine;
                frontal += area * cosine;
            }
            1.0 + slenderness * (weighted / frontal - 1.0)
        });

        // The mean width of the faces that look down, between two stations.
        let width = |from: f64, to: f64| {
            let strip = &halves(&halves(faces, 0, from.min(to))[1], 0, from.max(to))[0];
            let plan = strip.iter().map(|&face| {
                let (normal, area) = area_vector(face).normalize_and_length();
                let is_low = centre(face).y < 2.0 * high.y - low.y;
                if is_low { -normal.y * area * smoothstep(0.45, 0.7, -normal.y) } else { 0.0 }
            });
            plan.sum::<f64>() / (to - from).abs().max(1e-30)
        };
        let bottoms = [(low.x, length), (high.x, -length)].map(|(transom, ahead)| {
            let station = |share: f64| transom + share * ahead;
            let (end, beam) =
                (width(station(0.01), station(0.06)), width(station(0.06), station(0.45)));
            PlaningBottom { transom, beam, fullness: smoothstep(0.55, 0.85, end / beam.max(1e-30)) }
        });
        Self { slenderness, bluntness, bottoms }
    }
}

/// The section at a hull's trailing end. By slender-body theory, the flow that leaves it carries
/// off the momentum of its added mass, and that is the hull's lift (Jones, 1946).
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::float) struct Tail {
    pub centre: DVec3,
    /// Its added mass over ρ for each metre of length, for motion along Y and along Z.
    pub sections: [f64; 2],
}

impl Tail {
    /// For moving towards +X and towards −X.
    pub(super) fn both(wet: &[Face], submerged: bool) -> [Self; 2] {
        let [low, high] = bounds(wet);
        if !submerged {
            // Vortices from the keel and the bilges carry the deepest section's momentum to the stern,
            // whatever its shape. That section is half of a double body.
            let (draft, middle) = (high.y - low.y, 0.5 * (low + high));
            let sections = [0.0, FRAC_PI_2 * draft * draft];
            return [low.x, high.x].map(|x| Self { centre: middle.with_x(x), sections });
        }
        let reach = TAIL * (high.x - low.x);
        [(0, low.x + reach), (1, high.x - reach)].map(|(side, x)| {
            let end = &halves(wet, 0, x)[side];
            if end.is_empty() {
                return Self::default();
            }
            let [low, high] = bounds(end);
            let (size, centre) = (high - low, 0.5 * (low + high));
            let sections = [FRAC_PI_4 * size.z * size.z, FRAC_PI_4 * size.y * size.y];
            Self { centre, sections }
        })
    }
}

/// The air's drag on the dry faces, for motion along each axis.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::float) struct Windage {
    /// Drag over ½ρU², for moving towards the positive end of each axis, and towards the negative.
    pub areas: [DVec3; 2],
    /// Where each acts.
    pub centres: [DVec3; 3],
}

impl Windage {
    pub(super) fn new(dry: &[Face]) -> Self {
        let (mut windage, [front, back]) = (Self::default(), FACE_PRESSURE);
        let mut totals = DVec3::splat(1e-30);
        for &face in dry {
            let (normal, area) = area_vector(face).normalize_and_length();
            let cubes = normal * normal * normal * area;
            let (facing, averted) = (cubes.max(DVec3::ZERO), (-cubes).max(DVec3::ZERO));
            windage.areas[0] += facing * front + averted * back;
            windage.areas[1] += facing * back + averted * front;
            totals += cubes.abs();
            for axis in 0..3 {
                windage.centres[axis] += centre(face) * cubes[axis].abs();
            }
        }
        Self { centres: [0, 1, 2].map(|axis| windage.centres[axis] / totals[axis]), ..windage }
    }
}
