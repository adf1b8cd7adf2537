//! The potentials of a hull's six motions, by the boundary-element method or by an estimate.
//!
//! A potential ψ is signed so that ρ∫ψ n dS is A + iB/ω, for added mass A and damping B.

use super::complex::{Complex, solve};
use super::green::{Sheet, wave_term};
use super::panels::{MIRROR, PARITY, Panel, Panels};
use crate::float::spatial::Vec6;
use alloc::vec;
use alloc::vec::Vec;
use core::array::from_fn;
use core::f64::consts::{PI, TAU};
use glam::DVec3;

/// Each panel's potential, for each of the six motions.
pub(super) type Potentials = Vec<[Complex; 6]>;

/// Green's second identity, collocated at each panel: 2πψ − ∫ψ ∂G/∂n dS = ∫G n dS.
pub(super) struct BoundaryElements<'a> {
    panels: &'a [Panel],
    /// The panels that are not mirror images.
    unknowns: usize,
    waterline: Option<f64>,
    /// For each unknown and each panel, under a rigid surface: ∫G dS, ∫∂G/∂n dS, and the share of the
    /// first that comes from the image in the surface.
    rankine: Vec<[f64; 3]>,
}

impl<'a> BoundaryElements<'a> {
    /// Without a `waterline`, the water is unbounded.
    pub fn new(Panels { panels, pieces }: &'a Panels, waterline: Option<f64>) -> Self {
        let sheets: Vec<Vec<Sheet>> = pieces
            .iter()
            .map(|pieces| pieces.iter().map(|&piece| Sheet::new(piece)).collect())
            .collect();
        let unknowns = sheets.len();
        let mut rankine = Vec::with_capacity(unknowns * panels.len());
        for (row, panel) in panels[..unknowns].iter().enumerate() {
            for column in 0..panels.len() {
                let point = if column < unknowns { panel.point } else { panel.point * MIRROR };
                let from = |point: DVec3| {
                    let parts = sheets[column % unknowns].iter().map(|sheet| sheet.rankine(point));
                    parts.fold([0.0; 2], |sum, part| [sum[0] + part[0], sum[1] + part[1]])
                };
                let direct = from(point);
                let image = waterline.map_or([0.0; 2], |y| from(point.with_y(2.0 * y - point.y)));
                rankine.push([direct[0] + image[0], direct[1] + image[1], image[0]]);
            }
            // With its image the surface is closed, so its solid angles add up to 2π.
            let own = &mut rankine[row * panels.len()..];
            own[row][1] -= TAU + own.iter().map(|entry| entry[1]).sum::<f64>();
        }
        Self { panels, unknowns, waterline, rankine }
    }

    /// The potentials at this wave number. At zero the surface is rigid.
    pub fn potentials(&self, k: f64) -> Potentials {
        let (panels, unknowns) = (self.panels, self.unknowns);
        let influences = self.influences(k);
        let mut potentials = vec![[Complex::default(); 6]; panels.len()];
        // On a symmetric hull, motions that are even and odd about the centre plane are solved apart.
        let symmetric = panels.len() > unknowns;
        for &parity in if symmetric { &[1.0, -1.0][..] } else { &[1.0] } {
            let mut rows = vec![Complex::default(); unknowns * (unknowns + 6)];
            for (index, row) in rows.chunks_exact_mut(unknowns + 6).enumerate() {
                row[index].re = TAU;
                for (column, panel) in panels.iter().enumerate() {
                    let [source, dipole] = influences[index * panels.len() + column];
                    row[column % unknowns] +=
                        dipole * if column < unknowns { -1.0 } else { -parity };
                    let speeds = panel.normal * (1.0 / panel.area);
                    for (side, speed) in row[unknowns..].iter_mut().zip(speeds.0) {
                        *side += source * speed;
                    }
                }
            }
            solve(&mut rows, unknowns);
            for (index, potential) in potentials.iter_mut().enumerate() {
                let solved = &rows[index % unknowns * (unknowns + 6) + unknowns..];
                for mode in (0..6).filter(|&mode| !symmetric || PARITY.0[mode] == parity) {
                    potential[mode] = solved[mode] * if index < unknowns { 1.0 } else { parity };
                }
            }
        }
        potentials
    }

    /// ∫G dS and ∫∂G/∂n dS, for each unknown and each panel.
    fn influences(&self, k: f64) -> Vec<[Complex; 2]> {
        let (panels, unknowns, width) = (self.panels, self.unknowns, self.panels.len());
        let mut all: Vec<_> =
            self.rankine.iter().map(|&[s, d, _]| [s, d].map(Complex::real)).collect();
        let Some(waterline) = self.waterline.filter(|_| k > 0.0) else { return all };
        for (row, column) in
            (0..unknowns).flat_map(|row| (0..width).map(move |column| (row, column)))
        {
            // The wave term is the same when the two panels swap.
            let (other, side) = (column % unknowns, column / unknowns * unknowns);
            if other < row {
                continue;
            }
            let (p, q) = (panels[row].point, panels[column].point);
            let apart = (q - p).with_y(0.0).length();
            // The mean of the logarithm over a disc, for a panel's effect on itself.
            let distance =
                if row == column { 0.6 * libm::sqrt(panels[row].area / PI) } else { apart };
            let [wave, slope] = wave_term(k * distance, k * (2.0 * waterline - p.y - q.y));
            for &(row, column) in
                &[(row, column), (other, row + side)][..if other == row { 1 } else { 2 }]
            {
                let (panel, index) = (&panels[column], row * width + column);
                let normal = panel.normal.linear();
                let outward =
                    (panel.point - panels[row].point).with_y(0.0).dot(normal) / apart.max(1e-9);
                let image = 2.0 * k * self.rankine[index][2] * normal.y / panel.area;
                all[index][0] += wave * (2.0 * k * panel.area);
                all[index][1] +=
                    (wave * normal.y + slope * outward) * (2.0 * k * k) + Complex::real(image);
            }
        }
        all
    }
}

/// Potentials as if each face moved a layer of water, of these thicknesses for a normal along X, Y
/// or Z. `scale` corrects each motion's, and `loss` is B/ωA.
pub(super) fn layered(panels: &[Panel], layers: DVec3, scale: Vec6, loss: f64) -> Potentials {
    let potential = |panel: &Panel| {
        let speeds = panel.normal * (1.0 / panel.area);
        let layer = layers.dot(speeds.linear() * speeds.linear());
        from_fn(|mode| {
            Complex { re: 1.0, im: loss } * (layer * speeds.0[mode] * scale.0[mode] * scale.0[mode])
        })
    };
    panels.iter().map(potential).collect()
}

/// ∫ψ n dS: the force along each row's motion, from each column's.
pub(super) fn integrate(panels: &[Panel], potentials: &Potentials) -> [[Complex; 6]; 6] {
    let mut sums = [[Complex::default(); 6]; 6];
    for (panel, potential) in panels.iter().zip(potentials) {
        for (row, normal) in sums.iter_mut().zip(panel.normal.0) {
            row.iter_mut().zip(potential).for_each(|(sum, &value)| *sum += value * normal);
        }
    }
    sums
}
