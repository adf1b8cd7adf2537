//! The sea at one time, as the integers that the kernel reads.

mod build;
#[cfg(feature = "alloc")]
mod steady;

#[cfg(feature = "alloc")]
pub(crate) use build::inverse_wavelength;
#[cfg(test)]
pub(crate) use build::wavelength_words;
#[cfg(feature = "alloc")]
pub(crate) use build::{check_speeds, significant_height};
#[cfg(feature = "alloc")]
pub(crate) use steady::SteadyTable;

use crate::kernel::site::coast::list;
use crate::kernel::units::{FINE, round, to_grid};
use crate::limits;
use arrayvec::ArrayVec;
use glam::DVec2;

/// Pairs of waves in a group: one AVX-512 vector. Each group has its own scale for each quantity.
pub(crate) const GROUP_PAIRS: usize = 16;

/// Groups in the fullest table, during a change of weather.
pub(crate) const MAX_GROUPS: usize = limits::WAVES / GROUP_PAIRS;

/// The entries for a pair of waves, in the order that a shader reads them.
///
/// Those that end in a digit belong to one wave. The rest hold a 16-bit coefficient for each wave,
/// the first in the low half, and are summed against their [`Factor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    CyclesX0,
    CyclesX1,
    CyclesZ0,
    CyclesZ1,
    Phase0,
    Phase1,
    OffsetX,
    OffsetZ,
    OffsetY,
    Lift,
    SlopeX,
    SlopeZ,
    Length0,
    Length1,
    PerLength0,
    PerLength1,
    StrainXX,
    StrainXZ,
    StrainZZ,
    VelocityX,
    VelocityY,
    VelocityZ,
    /// Velocity from the weather's changing amplitudes.
    GrowthX,
    GrowthY,
    GrowthZ,
    /// The offset's derivative with respect to the longest unattenuated wavelength.
    ShoalX,
    ShoalY,
    ShoalZ,
    /// Pressure, as a height of water. This and the flow are for queries below the surface.
    Head,
    FlowX,
    FlowY,
    FlowZ,
    /// The cycles again, as [`PhaseRamp::halves`](crate::kernel::backend::PhaseRamp::halves) has them.
    CyclesLow0,
    CyclesLow1,
    CyclesHigh0,
    CyclesHigh1,
}

pub(crate) const WORDS: usize = Word::CyclesHigh1 as usize + 1;

/// What a coefficient multiplies.
pub(crate) enum Factor {
    Sin,
    Cos,
    /// The wave's negated weight.
    Weight,
    /// The sine and cosine times t², from the derivative of the bed's attenuation t³.
    ShoalSin,
    ShoalCos,
}

impl Word {
    #[cfg(feature = "alloc")]
    fn is_velocity(self) -> bool {
        use Word::*;
        matches!(self, VelocityX | VelocityY | VelocityZ | FlowX | FlowY | FlowZ)
    }

    #[inline(always)]
    pub const fn factor(self) -> Factor {
        use Word::*;
        match self {
            OffsetX | OffsetZ | SlopeX | SlopeZ | VelocityY | GrowthX | GrowthZ | FlowY => {
                Factor::Sin
            }
            Lift => Factor::Weight,
            ShoalX | ShoalZ => Factor::ShoalSin,
            ShoalY => Factor::ShoalCos,
            _ => Factor::Cos,
        }
    }
}

/// Values for the whole table, in the order that a shader reads them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Setting {
    Pairs,
    /// The sum of [`Word::Lift`] at full weight.
    Lift,
    LiftRate,
    /// The longest step that the solver may extrapolate over.
    Tolerance,
    /// The residual that the kernel's own rounding could cause. The solver stops below it.
    ResidualFloor,
    /// The solver's first trust radius: the greatest horizontal displacement.
    TrustRadius,
    /// The stretch, in Q13, under which a world query counts as being in a fold.
    FoldMargin,
    /// On a site, the longest unattenuated wavelength at the effective depth d is d·(linear +
    /// square·d).
    ShoalLinear,
    ShoalSquare,
    /// The depth from which no wave is attenuated.
    ShoalEnd,
    /// The error that the solver may make by leaving the bed's slope out of its Jacobian.
    ShoalTolerance,
    /// The waves' significant height.
    SignificantHeight,
    /// Depth of the bed in grid units.
    Depth,
    /// The uniform current.
    CurrentX,
    CurrentZ,
    /// How far it has carried the water, in wrapping grid units. The phases allow for it already.
    DriftX,
    DriftZ,
    /// The mean wind at 10 m, which only a host's shading reads.
    WindX,
    WindZ,
    /// The tide's height. Its rate is in [`Setting::LiftRate`].
    Tide,
}

pub(crate) const SETTINGS: usize = Setting::Tide as usize + 1;

/// The [`Setting::Depth`] of water that is deep for every wave.
const DEEP: i32 = 1 << 29;

/// A group's [`Word::Phase0`] and [`Word::Phase1`]. They are all that time changes in steady
/// weather, so they are kept apart.
pub(crate) type Phases = [[i32; GROUP_PAIRS]; 2];

/// Up to 32 waves of like length. Entries past its last wave are zero.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Group {
    words: [[i32; GROUP_PAIRS]; WORDS],
    shifts: [u8; WORDS],
    pairs: u8,
    long_pairs: u8,
}

impl Group {
    /// The entry of this index in [`Word`], for each pair.
    #[inline(always)]
    pub fn entries<'a>(&'a self, phases: &'a Phases, word: usize) -> &'a [i32; GROUP_PAIRS] {
        match word.wrapping_sub(Word::Phase0 as usize) {
            wave @ (0 | 1) => &phases[wave],
            _ => &self.words[word],
        }
    }

    /// The entry of a word that is not a phase, for each pair.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn static_entries(&self, word: Word) -> &[i32; GROUP_PAIRS] {
        &self.words[word as usize]
    }

    /// Moves the waves by a drift in grid units.
    #[inline]
    fn carry(&self, phases: &mut Phases, [x, z]: [i32; 2]) {
        if x | z == 0 {
            return;
        }
        for (wave, phases) in phases.iter_mut().enumerate() {
            let [per_x, per_z] =
                [Word::CyclesX0, Word::CyclesZ0].map(|word| &self.words[word as usize + wave]);
            for (phase, (per_x, per_z)) in phases.iter_mut().zip(per_x.iter().zip(per_z)) {
                *phase =
                    phase.wrapping_sub(per_x.wrapping_mul(x).wrapping_add(per_z.wrapping_mul(z)));
            }
        }
    }

    #[inline(always)]
    pub fn pairs(&self) -> usize {
        usize::from(self.pairs).min(GROUP_PAIRS)
    }

    /// How many of the first pairs have cycles that fit 16 bits.
    #[inline(always)]
    pub fn long_pairs(&self) -> usize {
        usize::from(self.long_pairs).min(self.pairs())
    }

    /// The right shift that brings a group's sum of this word to Q17.
    #[inline(always)]
    pub fn shift(&self, word: Word) -> u32 {
        self.shift_at(word as usize)
    }

    #[inline(always)]
    pub fn shift_at(&self, word: usize) -> u32 {
        u32::from(self.shifts[word] & 31)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub groups: ArrayVec<Group, MAX_GROUPS>,
    pub phases: ArrayVec<Phases, MAX_GROUPS>,
    pub settings: [i32; SETTINGS],
    /// On a coast, the [`list`] that sorts the waves into bands.
    pub bands: ArrayVec<u16, { list::ENTRIES }>,
}

/// A table that is borrowed, perhaps with the phases of another time.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub groups: &'a [Group],
    pub phases: &'a [Phases],
    pub settings: &'a [i32; SETTINGS],
}

impl Rows<'_> {
    /// Whether any wave is longer than the sea's stated depth.
    pub fn has_bed(&self) -> bool {
        self.settings[Setting::Depth as usize] != DEEP
    }
}

/// Boxes a value that holds a table. Allocating first lets the compiler build it in the box, and a
/// frame of its own keeps any copy off the caller's stack.
#[cfg(feature = "alloc")]
#[inline(never)]
pub(crate) fn boxed<T>(make: impl FnOnce() -> T) -> alloc::boxed::Box<T> {
    alloc::boxed::Box::write(alloc::boxed::Box::new_uninit(), make())
}

impl Table {
    #[inline]
    pub fn empty() -> Self {
        Self {
            groups: ArrayVec::new(),
            phases: ArrayVec::new(),
            settings: [0; SETTINGS],
            bands: ArrayVec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.groups.clear();
        self.phases.clear();
        self.bands.clear();
        self.settings = [0; SETTINGS];
    }

    #[inline]
    pub fn rows(&self) -> Rows<'_> {
        Rows { groups: &self.groups, phases: &self.phases, settings: &self.settings }
    }

    fn set_velocity(&mut self, [x, z]: [Setting; 2], velocity: DVec2) {
        self.settings[x as usize] = round(velocity.x * FINE);
        self.settings[z as usize] = round(velocity.y * FINE);
    }

    /// Sets the mean wind in m/s and the drift in metres.
    pub fn set_wind_and_drift(&mut self, wind: DVec2, drift: DVec2) {
        self.set_velocity([Setting::WindX, Setting::WindZ], wind);
        self.settings[Setting::DriftX as usize] = to_grid(drift.x);
        self.settings[Setting::DriftZ as usize] = to_grid(drift.y);
    }

    /// Sets the tide's height in metres and its rate in m/s.
    #[cfg(feature = "alloc")]
    pub fn set_tide(&mut self, [height, rate]: [f64; 2]) {
        self.settings[Setting::Tide as usize] = round(height * FINE);
        self.settings[Setting::LiftRate as usize] += round(rate * FINE);
    }

    /// Drops the last pairs, whose wavelengths are at most `cutoff` and whose weight is therefore
    /// 0.
    pub fn trim(&mut self, cutoff: i32) {
        while let Some(group) = self.groups.last_mut() {
            let lengths = &group.words[Word::Length0 as usize][..group.pairs()];
            group.pairs = lengths.iter().take_while(|&&length| length > cutoff).count() as u8;
            if group.pairs > 0 {
                break;
            }
            self.groups.pop();
        }
        self.count_pairs();
    }

    fn count_pairs(&mut self) {
        self.settings[Setting::Pairs as usize] =
            self.groups.iter().map(Group::pairs).sum::<usize>() as i32;
    }
}
