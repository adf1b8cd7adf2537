//! Constant added mass, damping and wave forces that stand for ones that vary with frequency.
//!
//! Surge, sway and yaw can be steady, so they take their coefficients at zero frequency, where there
//! is no damping. Heave, roll and pitch oscillate, each with as much surge, sway and yaw as leaves no
//! level force. Each takes its coefficients at its own natural frequency, where they matter most.
//! The diffraction force is Haskind's: ρ∫ψ aₙ dS, for the undisturbed water's acceleration a.

use super::complex::{Complex, solve};
use super::lattice::{Lattice, Weights};
use super::panels::Panel;
use super::radiation::{Potentials, integrate};
use crate::GRAVITY;
use crate::float::spatial::{Mat6, Vec6};
use alloc::vec::Vec;
use core::array::from_fn;
use glam::{DMat3, DVec3};

/// Surge, sway and yaw.
const STEADY: [usize; 3] = [0, 2, 4];

/// Heave, pitch and roll.
const OSCILLATING: [usize; 3] = [1, 5, 3];

/// A hull does not know where its weight lies, so natural frequencies are for this GM over BM.
const METACENTRIC_SHARE: f64 = 0.85;

/// Potentials are solved again if the natural frequency's square differs by more than this ratio.
const RETUNE: f64 = 1.08;

/// The displaced water as a rigid body, and its hydrostatic stiffness, both over ρ.
pub(super) struct Floating {
    pub waterline: f64,
    pub inertia: Mat6,
    /// For heave, pitch and roll about the centroid.
    pub stiffness: [f64; 3],
}

impl Floating {
    pub fn new(panels: &[Panel], waterline: f64) -> Self {
        let (mut area, mut volume, mut moment, mut spread) = (0.0, 0.0, DVec3::ZERO, DVec3::ZERO);
        for panel in panels {
            let (plan, depth) = (-panel.normal.0[1], waterline - panel.point.y);
            area += plan;
            volume += plan * depth;
            moment += panel.point.with_y(waterline - 0.5 * depth) * (plan * depth);
            spread += panel.point * panel.point * plan;
        }
        let (area, volume) = (area.max(0.0), volume.max(1e-30));
        let (centre, spread) = (moment / volume, spread.max(DVec3::ZERO));
        let depth = waterline - centre.y;
        let variance = (spread / area.max(1e-30)).with_y(0.0) + depth * depth / 3.0;
        let tensor = DMat3::from_diagonal((variance.element_sum() - variance) * volume);
        let stiffness = [area, METACENTRIC_SHARE * spread.x, METACENTRIC_SHARE * spread.z];
        Self { waterline, inertia: Mat6::rigid(volume, centre, tensor), stiffness }
    }
}

/// Coefficients over ρ, about the centroid.
#[derive(Clone, Debug, Default)]
pub(in crate::float) struct Seakeeping {
    pub added_mass: Mat6,
    pub damping: Mat6,
    /// For each column of the lattice.
    pub diffraction: Vec<Weights>,
}

/// One oscillating motion at one frequency.
struct Mode {
    /// The body's inertia with the water's.
    inertia: [[Complex; 6]; 6],
    /// The unit motion, with the steady ones that come with it.
    shape: [Complex; 6],
}

impl Mode {
    fn new(index: usize, floating: &Floating, added: &[[Complex; 6]; 6]) -> Self {
        let inertia: [[Complex; 6]; 6] =
            from_fn(|i| from_fn(|j| added[i][j] + Complex::real(floating.inertia.0[i].0[j])));
        let mut rows = STEADY.map(|i| [0, 2, 4, index].map(|j| inertia[j][i]));
        solve(rows.as_flattened_mut(), 3);
        let mut shape = Vec6::unit(index).0.map(Complex::real);
        for (steady, row) in STEADY.into_iter().zip(rows) {
            shape[steady] = row[3] * -1.0;
        }
        Self { inertia, shape }
    }

    /// The force on this mode from a unit acceleration along another axis.
    fn coupling(&self, axis: usize) -> Complex {
        (0..6).fold(Complex::default(), |sum, i| sum + self.inertia[axis][i] * self.shape[i])
    }
}

impl Seakeeping {
    /// `solver` gives the potentials at a wave number, and `guess` is that of heave's resonance.
    pub(super) fn new(
        panels: &[Panel],
        floating: &Floating,
        lattice: &Lattice,
        solver: &dyn Fn(f64) -> Potentials,
        guess: f64,
    ) -> Self {
        let steady = solver(0.0);
        let at_rest = integrate(panels, &steady);
        let mut added_mass = Mat6(at_rest.map(|row| Vec6(row.map(|entry| entry.re))));
        let mut damping = Mat6::default();
        // For each panel and each load: the weights of the water's acceleration and of its velocity,
        // on the surface and then in the volume above it.
        let mut taps: Vec<[[[DVec3; 6]; 2]; 2]> =
            Vec::from_iter(panels.iter().zip(&steady).map(|(panel, potential)| {
                let none = [DVec3::ZERO; 6];
                [[potential.map(|value| panel.normal.linear() * value.re), none], [none; 2]]
            }));

        let (mut k, mut highest, mut waves) = (guess, 1.5 * guess, None);
        for (index, stiffness) in
            OSCILLATING.into_iter().zip(floating.stiffness).filter(|_| guess > 0.0)
        {
            let tuned = |potentials: &Potentials| {
                Mode::new(index, floating, &integrate(panels, potentials))
            };
            let potentials = waves.get_or_insert_with(|| solver(k));
            let natural =
                (stiffness / tuned(potentials).coupling(index).re.max(1e-30)).min(highest);
            if natural > RETUNE * k || k > RETUNE * natural {
                (k, *potentials) = (natural, solver(natural));
            }
            // Far above heave's frequency lie the method's irregular ones.
            highest = if index == 1 { 1.5 * k } else { highest };
            let (mode, slow) = (tuned(potentials), Mode::new(index, floating, &at_rest));
            let omega = libm::sqrt(GRAVITY * k);
            for axis in OSCILLATING {
                let change = mode.coupling(axis) - slow.coupling(axis);
                added_mass.0[index].0[axis] += change.re;
                damping.0[index].0[axis] = omega * change.im;
            }
            for (((tap, panel), potential), steady) in
                taps.iter_mut().zip(panels).zip(&*potentials).zip(&steady)
            {
                let volume = -panel.normal.0[1] * (floating.waterline - panel.point.y);
                let mut surface = potential[index];
                let mut inside = [DVec3::ZERO; 2];
                for axis in STEADY {
                    surface += potential[axis] * mode.shape[axis] - steady[axis] * slow.shape[axis];
                    let (swept, change) = (
                        Vec6::unit(axis).velocity_at(panel.point) * volume,
                        mode.shape[axis] - slow.shape[axis],
                    );
                    inside =
                        [inside[0] + swept * change.re, inside[1] + swept * (omega * change.im)];
                }
                let normal = panel.normal.linear();
                (tap[0][0][index], tap[0][1][index]) =
                    (normal * surface.re, normal * (omega * surface.im));
                (tap[1][0][index], tap[1][1][index]) = (inside[0], inside[1]);
            }
        }

        let mut diffraction = lattice.no_weights();
        for (panel, [surface, inside]) in panels.iter().zip(&taps) {
            let depth = floating.waterline - panel.point.y;
            lattice.add_weights(
                &mut diffraction,
                panel.point,
                [(depth, surface), (0.5 * depth, inside)],
            );
        }
        let arm = lattice.radius();
        Self {
            added_mass: added_mass.positive_part(arm),
            damping: damping.positive_part(arm),
            diffraction,
        }
    }

    /// Scales the added mass and the damping, each with its part of the wave force.
    pub(super) fn scale(&mut self, factors: [f64; 2]) {
        (self.added_mass, self.damping) = (self.added_mass * factors[0], self.damping * factors[1]);
        for weights in &mut self.diffraction {
            for (terms, factor) in Weights::TERMS.into_iter().zip(factors) {
                weights.0[terms].iter_mut().for_each(|weight| *weight = *weight * factor);
            }
        }
    }

    /// Whether its added mass is of the order of this volume.
    pub fn is_near(&self, estimate: f64) -> bool {
        let linear: f64 = (0..3).map(|axis| self.added_mass.0[axis].0[axis]).sum();
        (0.1 * estimate..10.0 * estimate).contains(&linear)
    }

    pub fn is_finite(&self) -> bool {
        let rows = self.diffraction.iter().flat_map(|weights| &weights.0);
        let mut all = rows.chain(&self.added_mass.0).chain(&self.damping.0).flat_map(|row| row.0);
        all.all(f64::is_finite)
    }
}
