//! A checked sea, for all time, and the description that it is built from.

#[cfg(feature = "alloc")]
pub(crate) mod desc;
pub(crate) mod physics;
pub(crate) mod summary;
#[cfg(feature = "alloc")]
pub(crate) mod too_high;

use crate::error::check;
use crate::table::Table;
#[cfg(feature = "alloc")]
use crate::table::boxed;
use crate::waves::blend::Blend;
use crate::waves::checked::check_count;
use crate::waves::clock::Clock;
#[cfg(not(feature = "alloc"))]
use crate::waves::{checked::CheckedWave, set::WaveSet};
use crate::{Error, Physics, Simd, Surface, Wave, limits};
#[cfg(feature = "alloc")]
use crate::{SeaDesc, site::Site, weather::Timeline};
#[cfg(feature = "alloc")]
use alloc::{boxed::Box, sync::Arc};
use glam::DVec2;

/// A water surface for all time: its level, its depth, its weather, and perhaps a site.
///
/// ```
/// use wave_core::{Physics, Sea, SeaDesc, glam::dvec2};
///
/// let sea = Sea::new(&SeaDesc::from_wind(9.0).seed(7).physics(Physics::V2))?;
/// let surface = sea.at(12.5)?;
/// let here = surface.sample(dvec2(12.0, -3.5));
/// assert_eq!(here.position.y, surface.height(dvec2(12.0, -3.5)));
/// # Ok::<(), wave_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sea {
    pub(crate) physics: Physics,
    pub(crate) level: f64,
    pub(crate) depth: Option<f64>,
    pub(crate) density: f64,
    #[cfg(feature = "alloc")]
    pub(crate) weather: Timeline,
    #[cfg(feature = "alloc")]
    pub(crate) site: Option<Arc<Site>>,
    #[cfg(not(feature = "alloc"))]
    set: WaveSet,
}

impl Sea {
    /// Checks a description and draws its waves.
    #[cfg(feature = "alloc")]
    pub fn new(desc: &SeaDesc) -> Result<Self, Error> {
        desc.check_physics(desc.physics)?;
        Ok(Self::with_weather(Timeline::new(desc)?))
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn with_weather(weather: Timeline) -> Self {
        let SeaDesc { physics, level, depth, density, .. } = weather.last().desc;
        Self { physics, level, depth, density, weather, site: None }
    }

    /// A sea of listed waves, which needs no allocator. `level` and `depth` are in metres, and a
    /// depth of `None` is deep. It follows [`Physics::V1`].
    pub fn from_waves(waves: &[Wave], level: f64, depth: Option<f64>) -> Result<Self, Error> {
        check_count(waves.len())?;
        #[cfg(feature = "alloc")]
        return Self::new(&SeaDesc { level, depth, waves: waves.to_vec(), ..SeaDesc::default() });
        #[cfg(not(feature = "alloc"))]
        {
            check("level", level, limits::POSITION, "m")?;
            depth.map(|depth| check("depth", depth, limits::DEPTH, "m")).transpose()?;
            let checked = |wave| CheckedWave::listed(wave, Physics::V1, depth);
            for (index, wave) in waves.iter().enumerate() {
                if wave.period.is_some() {
                    return Err(Error::new("period", "needs physics 2").within("wave", index));
                }
                checked(wave).map_err(|error| error.within("wave", index))?;
            }
            let set = WaveSet::new(waves.iter().flat_map(checked), |wave| wave.carrier(depth));
            Ok(Self { physics: Physics::V1, level, depth, density: crate::WATER_DENSITY, set })
        }
    }

    /// The version of the physical model that the sea follows.
    pub fn physics(&self) -> Physics {
        self.physics
    }

    /// Height of still water, in metres.
    pub fn level(&self) -> f64 {
        self.level
    }

    /// Depth in metres, or `None` for deep water.
    pub fn depth(&self) -> Option<f64> {
        self.depth
    }

    /// The sea at a time in seconds, past or future. It does not allocate. The time must lie
    /// within [`limits::TIME`], and not in a past that the sea has been told to forget.
    pub fn at(&self, time: f64) -> Result<Surface<'_>, Error> {
        let mut surface = Surface::unset(self, time);
        surface.set(self, time)?;
        Ok(surface)
    }

    /// [`Sea::at`] on the heap. A surface is about 40 KB, which is too much for a fiber's stack.
    /// Keep it, and [`Surface::set`] it each frame.
    #[cfg(feature = "alloc")]
    pub fn boxed_at(&self, time: f64) -> Result<Box<Surface<'_>>, Error> {
        let mut surface = boxed(|| Surface::unset(self, time));
        surface.set(self, time)?;
        Ok(surface)
    }
}

/// The weather at one time.
#[derive(Clone, Debug)]
pub(crate) struct Weather<'a> {
    pub blend: Blend<'a>,
    pub clock: Clock,
    /// Physics 1 has none.
    #[cfg(feature = "alloc")]
    pub air: Option<crate::wind::Air<'a>>,
}

impl<'a> Weather<'a> {
    /// These waves, with no current and no wind but their own.
    pub fn of(blend: Blend<'a>) -> Self {
        Self {
            blend,
            clock: Clock::default(),
            #[cfg(feature = "alloc")]
            air: None,
        }
    }

    /// The mean wind over a lake or a river whose waves suggest `natural`.
    #[cfg(feature = "alloc")]
    pub fn inland_wind(&self, natural: DVec2) -> DVec2 {
        self.air.map_or(natural, |air| air.inland(natural))
    }
}

impl<'a> Surface<'a> {
    /// A surface with no waves yet, for [`Surface::set`] to fill.
    #[inline(always)]
    pub(crate) fn unset(sea: &'a Sea, time: f64) -> Self {
        #[cfg(feature = "alloc")]
        let set = &sea.weather.last().set;
        #[cfg(not(feature = "alloc"))]
        let set = &sea.set;
        Self {
            sea,
            weather: Weather::of(Blend::Steady(set)),
            wind: DVec2::ZERO,
            time,
            cutoff: None,
            simd: Simd::widest(),
            table: Table::empty(),
            level: sea.level,
            depth: sea.depth,
            density: sea.density,
            maps: None,
            #[cfg(feature = "alloc")]
            within: None,
            #[cfg(feature = "alloc")]
            field: None,
        }
    }

    /// [`Sea::at`] in place, which needs little stack. It clears any filter, disturbances or choice
    /// of basin, and keeps the instruction set. On an error the surface is unchanged.
    pub fn set(&mut self, sea: &'a Sea, time: f64) -> Result<(), Error> {
        check("time", time, limits::TIME, "s")?;
        #[cfg(feature = "alloc")]
        let (weather, steady) = sea.weather.at(time)?;
        #[cfg(not(feature = "alloc"))]
        let weather = Weather::of(Blend::Steady(&sea.set));

        let (moment, current) = (weather.clock.at(time), weather.clock.current);
        (self.sea, self.time, self.cutoff) = (sea, time, None);
        (self.wind, self.weather) = (weather.blend.wind(), weather);
        (self.level, self.depth, self.density) = (sea.level, sea.depth, sea.density);
        self.table.clear();
        #[cfg(not(feature = "alloc"))]
        self.table.fill(self.weather.blend.by_length(), sea.depth, current, moment);
        #[cfg(feature = "alloc")]
        match steady {
            Some(steady) => steady.copy_to(&mut self.table, moment),
            None => self.table.fill(self.weather.blend.by_length(), sea.depth, current, moment),
        }
        self.table.set_wind_and_drift(self.wind, self.weather.clock.drift(time));
        #[cfg(feature = "alloc")]
        {
            let tide = crate::tide::at(self.weather.air.as_ref(), time);
            self.table.set_tide(tide);
            self.maps = sea.site().map(|site| {
                let mut maps = site.maps(0, &self.table.settings, sea.noise_waves(0), (time, tide));
                if let Some(coast) = &site.coast {
                    coast.write_weather(
                        &self.weather.blend,
                        tide,
                        &mut maps.settings,
                        &mut self.table.bands,
                    );
                }
                maps
            });
            (self.within, self.field) = (None, None);
        }
        Ok(())
    }
}
