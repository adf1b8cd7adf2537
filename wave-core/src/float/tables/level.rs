//! A hull's coefficients at one waterline.

use super::cut::{Face, bounds, halves};
use super::form::{Tail, Windage};
use super::lattice::Lattice;
use super::michell::WaveDrag;
use super::modes::{Floating, Seakeeping};
use super::panels::Panels;
use super::radiation::{BoundaryElements, integrate, layered};
use crate::float::spatial::Vec6;
use glam::DVec3;

/// The estimate's damping is B = `RADIATION`·ω·A·A/(M + A), for the heave frequency ω, added mass A
/// and displaced mass M. The constant is fitted to boundary-element results for boxes.
const RADIATION: f64 = 0.72;

/// The most that a hull's fullness adds to its friction.
const MOST_FORM_FACTOR: f64 = 0.3;

/// The most that a tail's section counts for, over the hull's mean section.
const MOST_TAIL: f64 = 1.5;

/// The least drag coefficient of a slender hull that moves sideways: flow separates at its keel.
const KEEL_DRAG: f64 = 0.6;

/// Panels for the estimate, and the fewest for a submerged hull.
const COARSE: usize = 24;
const SUBMERGED: usize = 96;

/// All is in the axes of its side, and about the hull's centroid.
#[derive(Clone, Debug, Default)]
pub(in crate::float) struct Level {
    /// The wetted area and the displaced volume, as a step would find them.
    pub area: f64,
    pub volume: f64,
    /// The waterline's height, and the wetted part's depth and length.
    pub waterline: f64,
    pub draft: f64,
    pub length: f64,
    pub seakeeping: Seakeeping,
    /// Viscous resistance over a flat plate's, less 1.
    pub form_factor: f64,
    pub wave_drag: WaveDrag,
    pub tails: [Tail; 2],
    /// The drag of sideways motion over ½ρU² that the pressure on the faces does not account for.
    pub keel_drag: f64,
    pub windage: Windage,
}

/// What the levels of one side are made from, in its axes.
pub(super) struct Builder<'a> {
    pub faces: &'a [Face],
    pub lattice: &'a Lattice,
    /// Whether the faces are symmetric about z = 0.
    pub symmetric: bool,
    /// Panels for the boundary-element method. Without them, the estimate serves.
    pub panels: Option<usize>,
    /// The estimate's layers, and its correction to each motion.
    pub layers: DVec3,
    pub scale: Vec6,
    pub slenderness: f64,
}

impl Builder<'_> {
    /// The level with this waterline, area and volume. A `submerged` one is far from the surface.
    pub fn level(&self, [waterline, area, volume]: [f64; 3], submerged: bool) -> Level {
        let [wet, dry] = halves(self.faces, 1, if submerged { f64::INFINITY } else { waterline });
        let bare =
            Level { area, volume, waterline, windage: Windage::new(&dry), ..Level::default() };
        if wet.is_empty() {
            return bare;
        }
        let [low, high] = bounds(&wet);
        let (draft, length) = ((waterline - low.y).max(1e-9), (high.x - low.x).max(1e-9));
        let seakeeping = self.seakeeping(&wet, waterline, submerged);

        let mean_sections = [1, 2].map(|axis| seakeeping.added_mass.0[axis].0[axis] / length);
        let tails = Tail::both(&wet, submerged).map(|tail| {
            let section =
                |i: usize| tail.sections[i].min(MOST_TAIL * mean_sections[i]) * self.slenderness;
            Tail { sections: [0, 1].map(section), ..tail }
        });
        let across = Windage::new(&wet).areas.map(|area| area.z);
        let lacking = (KEEL_DRAG * length * draft - 0.5 * (across[0] + across[1])).max(0.0);
        let keel_drag = if submerged { 0.0 } else { lacking * self.slenderness };
        let makes_waves = !submerged && self.panels.is_some() && self.slenderness > 0.0;
        let wave_drag =
            if makes_waves { WaveDrag::new(&wet, waterline) } else { WaveDrag::default() };
        // Conn and Ferguson's 18.7 (Cb·B/L)².
        let fullness = volume / (length * length * draft);
        let form_factor = (18.7 * fullness * fullness).min(MOST_FORM_FACTOR);
        Level { draft, length, seakeeping, form_factor, wave_drag, tails, keel_drag, ..bare }
    }

    fn seakeeping(&self, wet: &[Face], waterline: f64, submerged: bool) -> Seakeeping {
        // A submerged hull has more wet surface, and is solved only once.
        let count = self
            .panels
            .map_or(COARSE, |count| if submerged { count.max(SUBMERGED) } else { count });
        let all = Panels::new(wet, self.symmetric, count);
        let (panels, floating) = (&all.panels, Floating::new(&all.panels, waterline));
        let layers = integrate(panels, &layered(panels, self.layers, self.scale, 0.0));
        let inertia = floating.inertia.0[1].0[1] + layers[1][1].re;
        let guess = if submerged { 0.0 } else { floating.stiffness[0] / inertia };
        if self.panels.is_some() {
            let elements = BoundaryElements::new(&all, (!submerged).then_some(waterline));
            let solved = Seakeeping::new(
                panels,
                &floating,
                self.lattice,
                &|k| elements.potentials(k),
                guess,
            );
            // A few panels cannot resolve every shape: thin, curved shells defeat them.
            if solved.is_finite()
                && solved.is_near(layers[0][0].re + layers[1][1].re + layers[2][2].re)
            {
                return solved;
            }
        }
        let estimate = |k: f64| {
            let loss = if k > 0.0 { RADIATION * layers[1][1].re / inertia } else { 0.0 };
            layered(panels, self.layers, self.scale, loss)
        };
        // A wet part with no volume has no inertia to solve for.
        Some(Seakeeping::new(panels, &floating, self.lattice, &estimate, guess))
            .filter(Seakeeping::is_finite)
            .unwrap_or_default()
    }
}
