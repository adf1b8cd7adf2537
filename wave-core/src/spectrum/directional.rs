//! Measured directions: how a spectrum's energy is spread at each frequency.

use super::bands::{Cell, locate, running_share};
use crate::error::check;
use crate::waves::checked::{CheckedWave, heading, radians};
use crate::{Error, SpectrumKind, limits};
use alloc::vec::Vec;
use core::f64::consts::TAU;
use glam::{DMat2, DVec2};

/// Sectors in the distribution that is estimated from a buoy's moments.
const SECTORS: u32 = 180;

/// A range of directions, in radians.
#[derive(Clone, Copy)]
struct Sector {
    start: f64,
    width: f64,
    /// The direction that was measured, and its index in the list.
    middle: f64,
    column: usize,
}

/// Each direction's sector, in order round the circle. A gap that is much wider than those beside it
/// was not measured, and has no energy.
fn sectors(directions: &[f64]) -> Result<Vec<Sector>, Error> {
    check("directions", directions.len() as f64, 2.0..=limits::DIRECTIONS as f64, "in number")?;
    let mut sorted = Vec::new();
    for (column, &degrees) in directions.iter().enumerate() {
        let angle = radians(check("directions", degrees, limits::ANGLE, "degrees")?);
        sorted.push((if angle < 0.0 { angle + TAU } else { angle }, column));
    }
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let count = sorted.len();
    let gap = |index: usize| {
        let index = index % count;
        sorted[(index + 1) % count].0 - sorted[index].0 + if index + 1 == count { TAU } else { 0.0 }
    };
    if let Some(index) = (0..count).find(|&index| gap(index) < 1e-9) {
        let rule = "must not hold the same direction twice, as 0 and 360 are";
        return Err(Error::new("directions", rule).got(directions[sorted[index].1]));
    }
    let widest =
        (0..count).fold(0, |best, index| if gap(index) > gap(best) { index } else { best });
    let is_open = gap(widest) > 1.5 * gap(widest + 1).max(gap(widest + count - 1));
    let sector = |(index, &(middle, column)): (usize, &(f64, usize))| {
        let (mut before, mut after) = (gap(index + count - 1), gap(index));
        if is_open && index == widest {
            after = before;
        } else if is_open && index == (widest + 1) % count {
            before = after;
        }
        Sector { start: middle - 0.5 * before, width: 0.5 * (before + after), middle, column }
    };
    Ok(sorted.iter().enumerate().map(sector).collect())
}

/// The density in m²/Hz at each frequency of a table by frequency and direction.
pub(super) fn integrate(
    rows: usize,
    directions: &[f64],
    density: &[f64],
) -> Result<Vec<f64>, Error> {
    let sectors = sectors(directions)?;
    let cells = (rows * sectors.len()) as f64;
    check("density", cells, 0.0..=limits::DIRECTIONAL_CELLS as f64, "values long")?;
    if density.len() as f64 != cells {
        let rule = "must have one value for each frequency and direction";
        return Err(Error::new("density", rule).got(density.len() as f64));
    }
    for &value in density {
        check("density", value, 0.0..=1e6, "m²/Hz per degree")?;
    }
    let total = |row: &[f64]| sectors.iter().map(|at| row[at.column] * at.width.to_degrees()).sum();
    Ok(density.chunks(sectors.len()).map(total).collect())
}

pub(super) fn check_moments(rows: usize, moments: &[[f64; 4]]) -> Result<(), Error> {
    if moments.len() != rows {
        let rule = "must have one row for each frequency";
        return Err(Error::new("moments", rule).got(moments.len() as f64));
    }
    for &[alpha1, r1, alpha2, r2] in moments {
        for (angle, length) in [(alpha1, r1), (alpha2, r2)] {
            check("moments", angle, limits::ANGLE, "degrees in α1 and α2")?;
            check("moments", length, 0.0..=1.0, "in r1 and r2")?;
        }
    }
    Ok(())
}

/// The distribution of greatest entropy that has these two moments, up to a factor (Lygre and
/// Krogstad, 1986). Vectors stand for complex numbers.
fn maximum_entropy([alpha1, r1, alpha2, r2]: [f64; 4]) -> impl Fn(f64) -> f64 {
    const SHARPEST: f64 = 0.995;
    let conjugate = |z: DVec2| DVec2::new(z.x, -z.y);
    let (c1, c2) =
        (heading(radians(alpha1)) * r1.min(SHARPEST), heading(2.0 * radians(alpha2)) * r2);
    // The second reflection coefficient is under 1 for any real distribution, but not for noise.
    let phi2 = (c2 - c1.rotate(c1)) / (1.0 - c1.length_squared());
    let phi2 = phi2 * (0.9 / libm::sqrt(phi2.length_squared()).max(0.9));
    let phi1 = c1 - phi2.rotate(conjugate(c1));
    move |direction| {
        let turn = heading(-direction);
        1.0 / (DVec2::X - (phi1 + phi2.rotate(turn)).rotate(turn)).length_squared()
    }
}

/// The measured directions of a spectrum that has been checked.
pub(super) struct Spreading<'a> {
    kind: &'a SpectrumKind,
    rows: Vec<Cell>,
    sectors: Vec<Sector>,
}

impl<'a> Spreading<'a> {
    /// `None` if the kind has none.
    pub fn new(kind: &'a SpectrumKind) -> Result<Option<Self>, Error> {
        let sectors = match kind {
            SpectrumKind::Directional { directions, .. } => sectors(directions)?,
            SpectrumKind::Moments { .. } => {
                let step = 360.0 / f64::from(SECTORS);
                sectors(&Vec::from_iter((0..SECTORS).map(|index| f64::from(index) * step)))?
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { kind, rows: super::bands::measured(kind)?, sectors }))
    }

    /// The energy in each sector at one frequency, up to a factor.
    fn energies(&self, row: usize) -> Vec<f64> {
        let sectors = self.sectors.iter();
        match self.kind {
            SpectrumKind::Directional { density, .. } => {
                sectors.map(|at| density[row * self.sectors.len() + at.column] * at.width).collect()
            }
            SpectrumKind::Moments { moments, .. } => {
                sectors.map(|at| at.middle).map(maximum_entropy(moments[row])).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The direction, in radians, that has `quantile` of the energy at this frequency before it.
    /// Past the last row with energy, that row serves.
    pub fn direction(&self, frequency: f64, quantile: f64) -> f64 {
        let below = self.rows.partition_point(|row| row.low <= frequency);
        let Some(row) = self.rows[..below].iter().rposition(|row| row.energy() > 0.0) else {
            return TAU * quantile;
        };
        let (index, along) = locate(&running_share(self.energies(row).into_iter()), quantile);
        self.sectors[index].start + along * self.sectors[index].width
    }

    /// The mean of the unit vector of travel, weighted by energy.
    fn first_moment(&self) -> DVec2 {
        let of_row = |row: usize| {
            if let SpectrumKind::Moments { moments, .. } = self.kind {
                return heading(radians(moments[row][0])) * moments[row][1];
            }
            let energies = self.energies(row);
            let vectors = self.sectors.iter().zip(&energies).map(|(at, &e)| heading(at.middle) * e);
            vectors.sum::<DVec2>() / energies.iter().sum::<f64>()
        };
        let rows = self.rows.iter().map(Cell::energy).enumerate().filter(|row| row.1 > 0.0);
        let total: f64 = rows.clone().map(|row| row.1).sum();
        rows.map(|(row, energy)| of_row(row) * (energy / total)).sum()
    }

    /// Turns the waves as little as gives them the measured mean direction and spread, which a few
    /// dozen random draws would miss by degrees. The method is Gauss-Newton on the first moment.
    pub fn fit(&self, waves: &mut [CheckedWave]) {
        const DAMPING: f64 = 1e-3;
        const LONGEST_TURN: f64 = 0.2;
        let (wanted, total) = (
            self.first_moment(),
            waves.iter().map(|wave| wave.amplitude * wave.amplitude).sum::<f64>(),
        );
        for _ in 0..if total > 0.0 { 8 } else { 0 } {
            let (mut miss, mut normal) = (wanted, DMat2::IDENTITY * DAMPING);
            for wave in &*waves {
                let (along, share) =
                    (heading(wave.direction), wave.amplitude * wave.amplitude / total);
                let across = along.perp();
                miss -= along * share;
                normal += DMat2::from_cols(across * across.x, across * across.y) * share;
            }
            let pull = normal.inverse() * miss;
            for wave in &mut *waves {
                let turn = pull.dot(heading(wave.direction).perp());
                wave.direction += turn.clamp(-LONGEST_TURN, LONGEST_TURN);
            }
        }
    }
}
