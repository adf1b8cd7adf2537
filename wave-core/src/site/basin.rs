//! The bodies of water in a site, and the settings that the kernel reads for each.

use super::{Noise, NoiseWaves, Site, Surf};
use crate::kernel::cpu::MapView;
use crate::kernel::site::{SITE_SETTINGS, SiteSetting::*};
use crate::kernel::units::{FINE, HERTZ, REPEAT, from_fine, round, to_grid};
use crate::sea::Weather;
use crate::table::{SETTINGS, Setting, SteadyTable, significant_height};
use crate::waves::blend::Blend;
use crate::waves::clock::{Clock, Moment, whole_cycles};
use crate::waves::set::WaveSet;
use crate::{Error, GRAVITY, Physics, Sea, Surface, WATER_DENSITY};
use glam::DVec2;

/// A body of water. Every point of the world belongs to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Basin {
    /// The sea: every point outside the lakes and rivers.
    Sea,
    /// The lake of this index in [`SiteDesc::lakes`](super::SiteDesc::lakes).
    Lake(usize),
    /// The river of this index in [`SiteDesc::rivers`](super::SiteDesc::rivers).
    River(usize),
}

/// A basin's shore waves at one time, for drawing their foam.
///
/// A crest passes a [`Place`](super::Place) whenever `phase + lag / period` is whole, and breaking
/// begins a tenth of a period before that.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShoreWaves {
    /// Seconds between crests.
    pub period: f64,
    /// The phase in periods, from 0 to 4: the waves come in sets of four.
    pub phase: f64,
    /// Their height from trough to crest before they break, in metres.
    pub height: f64,
    /// How far above the level they run up the beach, in metres. On a coast it is that of the steepest.
    pub run_up: f64,
}

/// A basin's levels, shore waves and own waves.
pub(super) struct BasinData {
    /// What its heights are measured from: for a river, its lowest level.
    pub level: f64,
    pub highest: f64,
    /// The sea's level above its own, in fine units.
    pub datum: i32,
    pub depth: Option<f64>,
    pub density: f64,
    pub is_river: bool,
    /// Whether the tide reaches it, and whether its waves are limited by their fetch.
    pub is_tidal: bool,
    pub has_fetch: bool,
    pub strength: f64,
    pub period: f64,
    pub reach: f64,
    pub bounds: Option<[DVec2; 2]>,
    /// A lake's or a river's waves. The sea's own are in its weather.
    pub waves: Option<(WaveSet, SteadyTable)>,
}

impl BasinData {
    /// A basin beside `sea`. `surf` has its defaults filled in.
    pub fn new(sea: &Sea, level: f64, depth: Option<f64>, density: f64, surf: Surf) -> Self {
        // In a sea that repeats, so do the shore waves' sets of four.
        let period = surf.period.unwrap_or(1.0);
        let repeating = |repeat: f64| 0.25 / whole_cycles(0.25 / period, repeat).max(1.0 / repeat);
        Self {
            level,
            highest: level,
            datum: round((sea.level - level) * FINE),
            depth,
            density: if sea.physics == Physics::V1 { WATER_DENSITY } else { density },
            is_river: false,
            is_tidal: false,
            has_fetch: false,
            strength: surf.strength,
            period: sea.desc().repeat.map_or(period, repeating),
            reach: surf.reach.unwrap_or(1.0),
            bounds: None,
            waves: None,
        }
    }

    pub fn with_waves(self, set: WaveSet) -> Self {
        let steady = SteadyTable::new(&set, self.depth, DVec2::ZERO);
        Self { waves: Some((set, steady)), ..self }
    }

    /// The shore waves' amplitude, in metres, beside this noise and waves of this height in fine units.
    fn surf_amplitude(&self, significant_height: i32, noise: Option<NoiseWaves>) -> f64 {
        (0.5 * self.strength * NoiseWaves::added_to(noise, from_fine(significant_height))).min(25.0)
    }

    /// The shore waves' phase, with 2³² to a set of four.
    pub fn surf_phase(&self, ticks: i64) -> u32 {
        phase_at(0.25 / self.period, ticks) as u32
    }

    #[inline]
    pub fn write_static_settings(&self, settings: &mut [i32; SITE_SETTINGS]) {
        settings[Datum as usize] = self.datum;
        settings[IsRiver as usize] = -i32::from(self.is_river);
        settings[HasFetch as usize] = self.has_fetch.into();
    }

    fn write_surf_settings(&self, settings: &mut [i32; SITE_SETTINGS], amplitude: f64, ticks: i64) {
        // A breaker's front is much shorter than its wavelength, so it is filtered as a wave of a
        // quarter of the deep-water length.
        let [length, per_length] = fade_length(0.4 * self.period * self.period);
        for (setting, value) in [
            (SurfHeight, round(amplitude * FINE)),
            (SurfPerDepth, round(FINE / (3.0 * amplitude).max(1e-3))),
            (SurfPhase, (self.surf_phase(ticks) >> 10) as i32),
            (SurfRate, round(FINE / self.period)),
            (SurfSurge, round(GRAVITY * self.period * FINE)),
            (SurfLength, length),
            (SurfPerLength, per_length),
        ] {
            settings[setting as usize] = value;
        }
    }
}

/// The phase of a frequency in hertz at a time, with 2³² to a turn.
pub(super) fn phase_at(frequency: f64, ticks: i64) -> i32 {
    ((libm::rint(frequency * HERTZ) as i64).wrapping_mul(ticks) >> 32) as i32
}

/// A length in grid units, and 2³³ over that.
pub(super) fn fade_length(metres: f64) -> [i32; 2] {
    let length = to_grid(metres);
    [length, round(8_589_934_592.0 / f64::from(length))]
}

impl Noise {
    /// Whole tiles in the distance after which the sea repeats.
    pub(super) fn cycles(&self) -> f64 {
        libm::rint(REPEAT / self.tile)
    }

    /// Its velocity over the ground, and how far it has scrolled along X and Z with 2³² to a tile.
    /// It rides the current in `waves`, unless the sea repeats: then it scrolls by whole tiles.
    pub(super) fn scroll(
        &self,
        repeat: Option<f64>,
        waves: &[i32; SETTINGS],
        ticks: i64,
    ) -> (DVec2, [i32; 2]) {
        let per_metre = self.cycles() / REPEAT;
        let [x, z] = [0, 1].map(|axis| {
            let frequency = self.velocity[axis] * per_metre;
            if let Some(period) = repeat {
                let frequency = whole_cycles(frequency, period);
                return (frequency / per_metre, phase_at(-frequency, ticks));
            }
            let [current, drift] =
                [Setting::CurrentX, Setting::DriftX].map(|x| waves[x as usize + axis]);
            let carried = drift.wrapping_mul(self.cycles() as i32);
            (
                self.velocity[axis] + from_fine(current),
                phase_at(-frequency, ticks).wrapping_sub(carried),
            )
        });
        (DVec2::new(x.0, z.0), [x.1, z.1])
    }

    fn write_settings(
        &self,
        settings: &mut [i32; SITE_SETTINGS],
        (velocity, [x, z]): (DVec2, [i32; 2]),
    ) {
        let (per_metre, [length, per_length]) =
            (self.cycles() / REPEAT, fade_length(self.tile / 4.0));
        let cell = 1.0 / (per_metre * self.size as f64);
        for (setting, value) in [
            (NoiseHeight, round(self.amplitude * FINE)),
            (NoiseSize, self.size as i32),
            (NoiseCycles, self.cycles() as i32),
            (NoiseX, x),
            (NoiseZ, z),
            (NoisePerCell, round(FINE / cell)),
            (NoiseCell, round(cell.min(1.0) * FINE)),
            (NoiseSpeedX, round(velocity.x * FINE)),
            (NoiseSpeedZ, round(velocity.y * FINE)),
            (NoiseLength, length),
            (NoisePerLength, per_length),
        ] {
            settings[setting as usize] = value;
        }
    }
}

impl Site {
    /// Every basin: the sea, then the lakes, then the rivers. A basin's index in this list is its
    /// number in shaders.
    pub fn basins(&self) -> impl ExactSizeIterator<Item = Basin> + '_ {
        (0..self.basin_data.len()).map(|index| self.basin_of(index as u8))
    }

    /// The bounding box of a lake or a river: its least and greatest (x, z), in metres. The sea has
    /// none, nor has a basin that others cover completely.
    pub fn bounds(&self, basin: Basin) -> Option<[DVec2; 2]> {
        self.data(self.index_of(basin)?).bounds
    }

    /// A basin's lowest and highest still level, in metres. Only a river's differ.
    pub fn levels(&self, basin: Basin) -> Option<[f64; 2]> {
        self.index_of(basin).map(|index| self.data(index)).map(|data| [data.level, data.highest])
    }

    pub(super) fn basin_of(&self, index: u8) -> Basin {
        match usize::from(index).checked_sub(1) {
            None => Basin::Sea,
            Some(lake) if lake < self.desc.lakes.len() => Basin::Lake(lake),
            Some(inland) => Basin::River(inland - self.desc.lakes.len()),
        }
    }

    fn index_of(&self, basin: Basin) -> Option<u8> {
        self.basins().position(|known| known == basin).map(|index| index as u8)
    }

    pub(super) fn data(&self, index: u8) -> &BasinData {
        &self.basin_data[usize::from(index)]
    }

    /// What a time does to the phases of lakes, rivers, shore waves and noise.
    #[inline]
    pub(super) fn moment(&self, time: f64) -> Moment {
        Clock::still(self.repeat).at(time)
    }

    /// The wind that a basin's waves suggest, unless it is the sea, and its still level at a point.
    pub(crate) fn wind_and_level(&self, index: u8, point: DVec2) -> (Option<DVec2>, f64) {
        let data = self.data(index);
        let level = if data.is_river { self.place(point).level } else { data.level };
        (data.waves.as_ref().map(|(set, _)| set.wind), level)
    }

    /// The amplitude of a basin's shore waves, in metres. On a coast only the noise raises any.
    pub(super) fn shore_amplitude(
        &self,
        index: u8,
        waves: &[i32; SETTINGS],
        noise: Option<NoiseWaves>,
    ) -> f64 {
        let has_coast = index == 0 && self.has_coast();
        let height = if has_coast { 0 } else { waves[Setting::SignificantHeight as usize] };
        self.data(index).surf_amplitude(height, noise)
    }

    /// The maps as a basin reads them at a time and a tide, given its waves' settings and the noise
    /// that counts as waves there.
    pub(crate) fn maps(
        &self,
        index: u8,
        waves: &[i32; SETTINGS],
        noise_waves: Option<NoiseWaves>,
        (time, [tide, rate]): (f64, [f64; 2]),
    ) -> MapView<'_> {
        let ticks = self.moment(time).ticks;
        let (mut maps, data) = (self.static_maps(index), self.data(index));
        let amplitude = self.shore_amplitude(index, waves, noise_waves);
        data.write_surf_settings(&mut maps.settings, amplitude, ticks);
        if data.is_tidal {
            let [low, high] = self.tides();
            maps.settings[Tide as usize] = round(tide * FINE);
            if data.is_river {
                maps.settings[TideRate as usize] = round(rate * FINE);
                maps.settings[TidePerReach as usize] = round(FINE / (-2.0 * low).max(1.0 / 64.0));
            } else {
                maps.settings[Ebb as usize] = round((tide - high) * FINE);
            }
        }
        if let (0, Some(noise)) = (index, &self.desc.noise) {
            noise.write_settings(&mut maps.settings, noise.scroll(self.repeat, waves, ticks));
        }
        if let Some(NoiseWaves { mean, wave_number, .. }) = noise_waves {
            maps.settings[NoiseMean as usize] = round(mean * FINE);
            maps.settings[NoiseWaveNumber as usize] = round(wave_number * FINE);
        }
        maps
    }
}

impl<'a> Surface<'a> {
    /// The surface of one basin alone, which answers for every point as its shader would. Its
    /// level, waves and wind are that basin's; a river's level is its lowest. It does not allocate.
    pub fn within(&self, basin: Basin) -> Result<Self, Error> {
        let mut surface = Self::unset(self.sea, self.time);
        (surface.simd, surface.cutoff) = (self.simd, self.cutoff);
        surface.field.clone_from(&self.field);
        surface.select_basin(basin)?;
        Ok(surface)
    }

    /// [`Surface::within`] in place. On an error the surface is unchanged.
    pub fn select_basin(&mut self, basin: Basin) -> Result<(), Error> {
        let site = self.sea.site();
        let index = site.map_or((basin == Basin::Sea).then_some(0), |site| site.index_of(basin));
        let index = index.ok_or(Error::new("basin", "must be one that the sea's site has"))?;
        let cutoff = self.cutoff;
        if let Some((site, data)) = site.map(|site| (site, site.data(index)))
            && let Some((set, steady)) = &data.waves
        {
            let air = self.sea.weather.at(self.time)?.0.air;
            self.weather =
                Weather { blend: Blend::Steady(set), clock: Clock::still(site.repeat), air };
            (self.level, self.depth, self.density) = (data.level, data.depth, data.density);
            self.wind = self.weather.inland_wind(set.wind);
            self.table.clear();
            steady.copy_to(&mut self.table, site.moment(self.time));
            self.table.set_wind_and_drift(self.wind, DVec2::ZERO);
            self.maps = Some(site.maps(index, &steady.settings, None, self.time_and_tide()));
        } else {
            let field = self.field.clone();
            self.set(self.sea, self.time)?;
            self.field = field;
        }
        (self.within, self.cutoff) = (Some(index), cutoff);
        self.table.trim(cutoff.unwrap_or(0));
        Ok(())
    }

    /// The time, and the sea's tide with its rate.
    pub(crate) fn time_and_tide(&self) -> (f64, [f64; 2]) {
        (self.time, crate::tide::at(self.weather.air.as_ref(), self.time))
    }

    /// The waves, the level and the shore waves' height that [`Surface::within`] would give a basin,
    /// without the stack that a second surface takes.
    pub(crate) fn basin_waves(&self, basin: Basin) -> Option<(Blend<'a>, f64, f64)> {
        let site = self.sea.site()?;
        let index = site.index_of(basin)?;
        let data = site.data(index);
        let (blend, level, height) = match &data.waves {
            Some((set, steady)) => {
                let height = steady.settings[Setting::SignificantHeight as usize];
                (Blend::Steady(set), data.level, height)
            }
            None => {
                let blend = self.sea.weather.at(self.time).ok()?.0.blend;
                let height = significant_height(blend.by_length());
                (blend, self.sea.level, height)
            }
        };
        Some((blend, level, 2.0 * data.surf_amplitude(height, self.sea.noise_waves(index))))
    }

    /// The one basin that answers every query, unless each point picks its own.
    pub fn basin(&self) -> Option<Basin> {
        let index = self.within.unwrap_or(0);
        let basin = self.sea.site().map_or(Basin::Sea, |site| site.basin_of(index));
        self.shared_site().is_none().then_some(basin)
    }

    /// The sea's shore waves, or those of the basin that [`Surface::within`] chose. Open water has
    /// none. On a [coast](Site::has_coast), `height` and `run_up` stand for the sea's own waves, whose
    /// phase [`Surface::breaker`] gives.
    pub fn shore_waves(&self) -> Option<ShoreWaves> {
        let site = self.sea.site()?;
        let data = site.data(self.within.unwrap_or(0));
        let height = self.table.settings[Setting::SignificantHeight as usize];
        let amplitude = data.surf_amplitude(height, self.noise_waves());
        let on_coast = site.has_coast() && self.within.unwrap_or(0) == 0;
        let run_up = if on_coast {
            2.0 * super::coast::MOST_RUN_UP
        } else {
            5.0 / 16.0 * super::bake::HIGHEST_CREST
        };
        Some(ShoreWaves {
            period: data.period,
            phase: f64::from(data.surf_phase(site.moment(self.time).ticks)) / f64::from(1 << 30),
            height: 2.0 * amplitude,
            run_up: run_up * amplitude,
        })
    }
}
