//! A checked sea, for all time, and the description that it is built from.

#[cfg(feature = "alloc")]
pub(crate) mod desc;
pub(crate) mod physics;
pub(crate) mod summary;

use crate::error::check;
use crate::table::Table;
use crate::waves::blend::Blend;
use crate::waves::checked::check_water;
use crate::waves::component::to_ticks;
#[cfg(not(feature = "alloc"))]
use crate::waves::{checked::CheckedWave, set::WaveSet};
use crate::{Error, Physics, Simd, Surface, Wave, limits};
#[cfg(feature = "alloc")]
use crate::{SeaDesc, site::Site, weather::Timeline};
#[cfg(feature = "alloc")]
use alloc::sync::Arc;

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
        let SeaDesc { physics, level, depth, .. } = *desc;
        Ok(Self { physics, level, depth, weather: Timeline::new(desc)?, site: None })
    }

    /// A sea of listed waves, which needs no allocator. `level` and `depth` are in metres, and a
    /// depth of `None` is deep. It follows [`Physics::V1`].
    pub fn from_waves(waves: &[Wave], level: f64, depth: Option<f64>) -> Result<Self, Error> {
        check_water(level, depth, waves.len())?;
        #[cfg(feature = "alloc")]
        return Self::new(&SeaDesc { level, depth, waves: waves.to_vec(), ..SeaDesc::default() });
        #[cfg(not(feature = "alloc"))]
        {
            for (index, wave) in waves.iter().enumerate() {
                CheckedWave::listed(wave).map_err(|error| error.within("wave", index))?;
            }
            Ok(Self {
                physics: Physics::V1,
                level,
                depth,
                set: WaveSet::new(waves.iter().flat_map(CheckedWave::listed), depth),
            })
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
        check("time", time, limits::TIME, "s")?;
        #[cfg(feature = "alloc")]
        let (blend, ready): (Blend<'_>, _) = self.weather.at(time)?;
        #[cfg(not(feature = "alloc"))]
        let blend = Blend::steady(&self.set);

        // A surface is large, so it is filled where it lies and moved only once.
        let (simd, table, ticks) = (Simd::widest(), Table::empty(), to_ticks(time));
        let mut surface = Surface {
            sea: self,
            blend,
            time,
            cutoff: None,
            simd,
            table,
            level: self.level,
            depth: self.depth,
            maps: None,
            #[cfg(feature = "alloc")]
            within: None,
        };
        #[cfg(not(feature = "alloc"))]
        surface.table.fill(surface.blend.by_length(), self.depth, ticks);
        #[cfg(feature = "alloc")]
        {
            match ready {
                Some(ready) => ready.copy_to(&mut surface.table, ticks),
                None => surface.table.fill(surface.blend.by_length(), self.depth, ticks),
            }
            let settings = &surface.table.settings;
            surface.maps = self.site().map(|site| site.maps(0, settings, ticks));
        }
        Ok(surface)
    }
}
