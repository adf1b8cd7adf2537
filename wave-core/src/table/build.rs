//! Turns waves into a table: each quantity's coefficients, and the solver's settings.

use super::{DEEP, Factor, GROUP_PAIRS, Group, Setting, Table, WORDS, Word};
use crate::kernel::sine::GAIN;
use crate::kernel::sum::{add_group, halves};
use crate::kernel::units::{FINE, GRID, LONGEST_STEP, STRETCH_ONE, from_fine, round};
use crate::kernel::weight::RATIO_CORRECTION;
use crate::kernel::{scalar::Scalar, value::Int};
use crate::sea::summary::error_bounds;
use crate::waves::clock::Moment;
use crate::waves::component::{Component, Snapped};
use core::f64::consts::TAU;
use glam::DVec2;

const GROUP_WAVES: usize = 2 * GROUP_PAIRS;

/// Each summed word, with the least exponent of its scale, 2^exponent. A group's sum is at most
/// 65,000 over that scale (2,031 m for heights), so the Q16 total of sixteen groups cannot
/// overflow.
const QUANTITIES: [(Word, i32); 22] = {
    use Word::*;
    [
        (OffsetX, 6),
        (OffsetY, 5),
        (OffsetZ, 6),
        (Lift, 7),
        (SlopeX, 7),
        (SlopeZ, 7),
        (StrainXX, 7),
        (StrainXZ, 7),
        (StrainZZ, 7),
        (VelocityX, 7),
        (VelocityY, 7),
        (VelocityZ, 7),
        (GrowthX, 7),
        (GrowthY, 7),
        (GrowthZ, 7),
        (ShoalX, 7),
        (ShoalY, 7),
        (ShoalZ, 7),
        (Head, 5),
        (FlowX, 7),
        (FlowY, 7),
        (FlowZ, 7),
    ]
};

/// A wave's coefficient for each of [`QUANTITIES`]: its displacement and the derivatives of that.
fn coefficients(wave: &Component, bed: Option<f64>) -> [f64; QUANTITIES.len()] {
    let (k, number) = (wave.wave_vector, wave.wave_number());
    let (a, h) = (wave.amplitude, k * (wave.horizontal / number));
    let (velocity, growth) = (h * wave.omega, k * (wave.horizontal_rate / number));
    // A wave and its mirror image in the bed must add up to the surface's own motion.
    let image = bed.map_or(0.0, |depth| libm::exp(-2.0 * number * depth));
    let shoal = 3.0 * inverse_wavelength(wave.wavelength());
    let (even, odd) = (1.0 / (1.0 + image), 1.0 / (1.0 - image));
    [
        -h.x,
        a,
        -h.y,
        -wave.lift,
        -a * k.x,
        -a * k.y,
        -h.x * k.x,
        -h.x * k.y,
        -h.y * k.y,
        velocity.x,
        a * wave.omega,
        velocity.y,
        -growth.x,
        wave.amplitude_rate,
        -growth.y,
        -h.x * shoal,
        a * shoal,
        -h.y * shoal,
        a * even,
        velocity.x * even,
        a * wave.omega * odd,
        velocity.y * even,
    ]
}

/// Refuses waves whose velocities could saturate. A coefficient holds 163 m/s, and a group's sum 507.
/// A blend adds faster bridges, and puts two sets in a group with weights that add up to √2.
#[cfg(feature = "alloc")]
pub(crate) fn check_speeds(
    set: &crate::waves::set::WaveSet,
    depth: Option<f64>,
) -> Result<(), crate::Error> {
    let speed = |wave: Snapped| {
        let all = QUANTITIES.iter().zip(coefficients(&wave.component(), depth));
        let speeds = all.filter(|((word, _), _)| word.is_velocity());
        speeds.fold(0.0, |most: f64, (_, speed)| most.max(speed.abs()))
    };
    let speeds: alloc::vec::Vec<f64> =
        crate::waves::blend::Blend::Steady(set).by_length().map(speed).collect();
    let groups = speeds.windows(speeds.len().clamp(1, GROUP_WAVES));
    let sums = groups.map(|group| group.iter().sum()).filter(|&sum| sum > 350.0);
    match speeds.iter().copied().filter(|&speed| speed > 130.0).chain(sums).next() {
        Some(speed) => {
            let rule = "of the water must be at most 130 m/s in one wave, and 350 over any 32 of \
                        like length: lower their amplitude or their speed";
            Err(crate::Error::new("velocity", rule).got(libm::round(speed)))
        }
        None => Ok(()),
    }
}

/// A wavelength in grid units, and 2³¹ over that.
pub(crate) fn wavelength_words(wavelength: f64) -> [i32; 2] {
    let length = round(wavelength * GRID);
    [length, i32::MAX / length]
}

/// One over a wavelength in metres, with the rounding of the kernel's `loss_to_bed`.
pub(crate) fn inverse_wavelength(wavelength: f64) -> f64 {
    f64::from(wavelength_words(wavelength)[1]) * (RATIO_CORRECTION * GRID / 2_147_483_648.0)
}

/// One quantity of a group's waves, with the sum and the largest of their sizes.
#[derive(Clone, Copy, Default)]
struct Column {
    values: [f64; GROUP_WAVES],
    sum: f64,
    largest: f64,
}

impl Column {
    fn set(&mut self, index: usize, value: f64) {
        self.values[index] = value;
        self.sum += value.abs();
        self.largest = if value.abs() > self.largest { value.abs() } else { self.largest };
    }
}

/// Scales a column so that each coefficient fits 16 bits and their sum against Q15 fits 32.
/// Returns the packed pairs and the shift that undoes the scale.
fn quantise(column: &Column, word: Word, least_exponent: i32) -> ([i32; GROUP_PAIRS], u8) {
    let Column { values, sum, largest } = column;
    let gain = if matches!(word.factor(), Factor::Weight) { 1.0 } else { GAIN };
    let max_scale = (65_000.0 / sum).min(32_767.0 * gain / largest);
    let exponent = ((max_scale.to_bits() >> 52) as i32 - 1023).clamp(least_exponent, 32);
    // A sea with slopes or speeds in the hundreds does not fit even the least scale, and is scaled
    // down.
    let scale = max_scale.min((1_u64 << exponent) as f64) / gain;
    let pack = |pair: usize| {
        (round(values[2 * pair] * scale) & 0xFFFF) | round(values[2 * pair + 1] * scale) << 16
    };
    (core::array::from_fn(pack), exponent as u8 - 2)
}

/// Sums over all waves that the solver's settings come from.
#[derive(Default)]
struct Totals {
    size: f64,
    horizontal_sum: f64,
    steepness: f64,
    curvature: f64,
    curvature_squared: f64,
    lift_rate: f64,
    variance: f64,
    size_squared: f64,
    slope: f64,
    slope_squared: f64,
}

/// A setting's length in fine units.
fn fine(metres: f64) -> i32 {
    round(metres * FINE).min(LONGEST_STEP)
}

/// The [`Setting::SignificantHeight`] that [`Table::fill`] would give these waves.
#[cfg(feature = "alloc")]
pub(crate) fn significant_height(waves: impl Iterator<Item = Snapped>) -> i32 {
    let mut totals = Totals::default();
    waves.take(super::MAX_GROUPS * GROUP_WAVES).for_each(|wave| totals.add(&wave.component()));
    totals.significant_height()
}

impl Totals {
    fn significant_height(&self) -> i32 {
        fine(4.0 * libm::sqrt(self.variance))
    }

    fn add(&mut self, wave: &Component) {
        let (k, size) = (wave.wave_number(), wave.amplitude.max(wave.horizontal));
        self.size += size;
        self.horizontal_sum += wave.horizontal;
        self.steepness += k * wave.horizontal;
        self.curvature += k * k * size;
        self.curvature_squared += (k * k * size) * (k * k * size);
        self.lift_rate += wave.lift_rate;
        self.variance += 0.5 * wave.amplitude * wave.amplitude;
        self.size_squared += size * size;
        self.slope += k * size;
        self.slope_squared += (k * size) * (k * size);
    }

    /// [`Setting::ShoalLinear`] and [`Setting::ShoalSquare`], in fine units.
    ///
    /// In very shallow water a wave's weight is 3·unattenuated/wavelength. The linear term then
    /// keeps troughs of 3.5 standard deviations within 0.6 of the depth. The quadratic term ends
    /// the attenuation quickly once the depth exceeds the wave height.
    fn shoaling(&self) -> [i32; 2] {
        let slope = self.slope.min(3.5 * libm::sqrt(0.5 * self.slope_squared));
        let scale = (0.1 * TAU / slope).clamp(1.0 / 64.0, 1.0);
        let height = 4.0 * libm::sqrt(0.5 * self.size_squared);
        [2.0 * scale, (scale / height.max(0.05)).max(1.0 / 1024.0)].map(|term| round(term * FINE))
    }

    /// The longest step that the solver may extrapolate, in metres. The error is ½·curvature·step².
    /// With the curvature at three standard deviations, that may be a fifth of the height's error
    /// bound.
    fn tolerance(&self) -> f64 {
        let curvature = self.curvature.min(3.0 * libm::sqrt(0.5 * self.curvature_squared));
        libm::sqrt(0.4 * error_bounds(self.size).1 / curvature).min(self.horizontal_sum / 8.0)
    }
}

impl Table {
    /// Fills an empty table, in place because it is large. `waves` come longest first.
    pub fn fill(
        &mut self,
        waves: impl Iterator<Item = Snapped>,
        depth: Option<f64>,
        current: DVec2,
        moment: Moment,
    ) {
        let mut waves = waves.peekable();
        // At a depth of one wavelength, exp(−2π) = 0.2% of a wave's motion is left.
        let longest = waves.peek().map_or(0.0, |wave| wave.component().wavelength());
        let bed = depth.filter(|&depth| depth < longest);
        let mut totals = Totals::default();

        while waves.peek().is_some() && !self.groups.is_full() {
            let mut group = Group {
                words: [[0; GROUP_PAIRS]; WORDS],
                shifts: [0; WORDS],
                pairs: 0,
                long_pairs: 0,
            };
            let mut phases = [[0; GROUP_PAIRS]; 2];
            let mut columns = [Column::default(); QUANTITIES.len()];
            for (index, snapped) in waves.by_ref().take(GROUP_WAVES).enumerate() {
                let wave = snapped.component();
                totals.add(&wave);
                for (column, value) in columns.iter_mut().zip(coefficients(&wave, bed)) {
                    column.set(index, value);
                }
                let ([x, z], [length, per]) =
                    (snapped.carrier.cycles, wavelength_words(wave.wavelength()));
                let [low, high] = halves(Int(Scalar, x), Int(Scalar, z));
                let per_wave = [
                    (Word::CyclesLow0, low.1),
                    (Word::CyclesHigh0, high.1),
                    (Word::CyclesX0, x),
                    (Word::CyclesZ0, z),
                    (Word::Length0, length),
                    (Word::PerLength0, per),
                ];
                for (word, value) in per_wave {
                    group.words[word as usize + index % 2][index / 2] = value;
                }
                phases[index % 2][index / 2] = snapped.carrier.beat().phase_at(moment.ticks);
                group.pairs = index as u8 / 2 + 1;
            }
            for (column, (word, least_exponent)) in columns.iter().zip(QUANTITIES) {
                (group.words[word as usize], group.shifts[word as usize]) =
                    quantise(column, word, least_exponent);
            }
            let [first, second] =
                [Word::CyclesHigh0, Word::CyclesHigh1].map(|word| group.words[word as usize]);
            group.long_pairs =
                (0..GROUP_PAIRS).take_while(|&pair| first[pair] | second[pair] == 0).count() as u8;
            group.carry(&mut phases, moment.drift);
            self.groups.push(group);
            self.phases.push(phases);
        }

        let [linear, square] = totals.shoaling();
        let (b, a) = (from_fine(linear), from_fine(square));
        let end = (libm::sqrt(b * b + 4.0 * a * (longest + 0.002)) - b) / (2.0 * a);
        for (setting, value) in [
            (Setting::ShoalLinear, linear),
            (Setting::ShoalSquare, square),
            (Setting::ShoalEnd, round(1.001 * end * FINE) + 16),
            (Setting::ShoalTolerance, fine(0.3 * error_bounds(totals.size).1)),
            (Setting::SignificantHeight, totals.significant_height()),
            (Setting::Lift, self.lift_at_full_weight()),
            (Setting::LiftRate, fine(totals.lift_rate.clamp(-250.0, 250.0))),
            (Setting::Tolerance, fine(totals.tolerance())),
            (Setting::ResidualFloor, 2 + fine(1e-4 * totals.horizontal_sum)),
            (Setting::TrustRadius, 16 + fine(totals.horizontal_sum.min(255.0))),
            (Setting::FoldMargin, if totals.steepness < 1.0 { 0 } else { STRETCH_ONE / 10 }),
            (Setting::Depth, bed.map_or(DEEP, |depth| round(depth * GRID))),
        ] {
            self.settings[setting as usize] = value;
        }
        self.set_velocity([Setting::CurrentX, Setting::CurrentZ], current);
        self.count_pairs();
    }

    /// The kernel's sum of [`Word::Lift`] with every weight at 1, bit for bit.
    fn lift_at_full_weight(&self) -> i32 {
        let whole = crate::kernel::value::Pair(Scalar, [i16::MIN; 2]);
        let total = self.groups.iter().fold(Int(Scalar, 0), |total, group| {
            let words = group.words[Word::Lift as usize];
            let sum = words
                .iter()
                .fold(Int(Scalar, 0), |sum, &word| whole.dot_add(sum, Int(Scalar, word)));
            add_group(total, sum >> group.shift(Word::Lift))
        });
        total.1
    }
}
