//! Sites: the bed under a sea, with its shores, lakes and rivers.
//!
//! A [`SiteDesc`] is plain data. [`Sea::with_site`] bakes it into integer maps, which every query
//! and the shader library then read alike.
//!
//! ```
//! use wave_core::site::{Edge, HeightMap, SiteDesc};
//! use wave_core::{Sea, SeaDesc, glam::dvec2};
//!
//! let beach = HeightMap::from_fn([201, 2], dvec2(-100.0, 0.0), dvec2(200.0, 1.0), |p| p.x / 20.0)?;
//! let site = SiteDesc::default().bed(beach).edge(Edge::Extend);
//! let sea = Sea::new(&SeaDesc::from_wind(6.0))?.with_site(&site, &mut |_| ())?;
//! let surface = sea.at(12.5)?;
//! assert!(surface.sample(dvec2(-60.0, 0.0)).depth > 2.0);
//! assert!(!surface.sample(dvec2(60.0, 0.0)).wet);
//! # Ok::<(), wave_core::Error>(())
//! ```

mod bake;
mod basin;
mod check;
mod coast;
mod desc;
mod heights;
mod maps;
mod noise_waves;
pub(crate) mod precise;
mod route;
mod walls;

pub(crate) use bake::completed;
pub use bake::{Bake, BakeTask};
pub use basin::{Basin, ShoreWaves};
pub use coast::LocalWaves;
pub(crate) use coast::{Coast, PreciseCoast};
pub use desc::{Course, Edge, Lake, River, RiverPoint, SiteDesc, Surf};
pub use heights::HeightMap;
pub(crate) use maps::Lattice;
pub use maps::{FlowMap, Noise};
pub use noise_waves::NoiseWaves;

use crate::kernel::cpu::{AcrossPoints, MapView, Source};
use crate::kernel::scalar::Scalar;
use crate::kernel::site::{self as kernel, SITE_SETTINGS, Texel};
use crate::kernel::units::{GRID, from_fine};
use crate::kernel::value::Int;
use crate::query::point::Point;
use crate::table::{Rows, SETTINGS};
use crate::{Error, Physics, Sea};
use alloc::vec::Vec;
use basin::BasinData;
use core::fmt;
use glam::{DVec2, DVec3};

/// A baked site. It never changes, and clones of a sea share it.
pub struct Site {
    desc: SiteDesc,
    id: u64,
    /// The physics and the period of the sea that it was baked for.
    physics: Physics,
    repeat: Option<f64>,
    grid: Grid,
    pub(crate) texels: Vec<Texel>,
    /// The kernel's settings that are the same for every basin and time.
    settings: [i32; SITE_SETTINGS],
    /// The sea, the lakes and the rivers.
    basin_data: Vec<BasinData>,
    pub(crate) coast: Option<Coast>,
    falls: Vec<Fall>,
    noise_waves: Option<NoiseWaves>,
    /// The bed's greatest height, in metres.
    pub(crate) summit: f64,
    /// For finding walls quickly.
    block_peaks: Vec<[f64; 2]>,
}

impl fmt::Debug for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Site").field("grid", &self.grid).finish_non_exhaustive()
    }
}

/// The grid of a site's baked maps. Values between its nodes are interpolated bilinearly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grid {
    /// The first node's (x, z), in metres.
    pub origin: DVec2,
    /// The distance between neighbouring nodes, in metres.
    pub cell: f64,
    /// How many nodes there are along X and Z.
    pub size: [usize; 2],
}

impl Grid {
    /// The (x, z) of a node, in metres.
    pub fn node(&self, column: usize, row: usize) -> DVec2 {
        self.origin + DVec2::new(column as f64, row as f64) * self.cell
    }

    /// The grid's size along X and Z, from the first node to the last, in metres.
    pub fn extent(&self) -> DVec2 {
        DVec2::from(self.size.map(|side| (side - 1) as f64)) * self.cell
    }
}

/// The static properties of a point of a site: its basin, bed, level and current.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// The basin that the point belongs to, even if it is dry.
    pub basin: Basin,
    /// Height of the bed once rivers have carved it, in metres.
    pub bed_height: f64,
    /// The bed's unit normal.
    pub bed_normal: DVec3,
    /// Height of still water with no tide, in metres. It is under the bed on land.
    pub level: f64,
    /// Distance to the still waterline, in metres; negative on land. It is good to a cell plus 3%,
    /// up to 8,000 cells or 20 km.
    pub shore: f64,
    /// A river's current along X and Z, in m/s.
    pub current: DVec2,
    /// In a river, metres downstream and metres across. Its waves lie in these coordinates.
    pub stream: DVec2,
    /// A shore wave's travel time from here to the waterline, in seconds; negative on land.
    pub lag: f64,
    /// The shore waves' envelope here, from 0 to 1.
    pub surf: f64,
}

/// A waterfall: where a river drops by half a metre or more, more steeply than 1 in 2.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fall {
    /// The river's index in [`SiteDesc::rivers`].
    pub river: usize,
    /// The ends of the edge that the water pours over, in metres.
    pub lip: [DVec3; 2],
    /// Midstream where the river levels out again, in metres.
    pub foot: DVec3,
    /// The water's velocity at the lip, in m/s.
    pub velocity: DVec3,
}

impl Sea {
    /// Bakes a site and gives it to this sea, replacing any that it had. Baking takes time in
    /// proportion to the site's nodes, and calls `progress` now and then with the share done, from
    /// 0 to 1. The maps take 16 bytes a node, or 32 with lakes or rivers, and a
    /// [coast](Site::has_coast) takes more. To use several threads, see [`Bake`].
    pub fn with_site(self, desc: &SiteDesc, progress: &mut dyn FnMut(f64)) -> Result<Self, Error> {
        Ok(Bake::new(self, desc, progress)?.finish(progress))
    }

    /// Gives this sea another sea's site, without baking it again. Shore waves keep their period.
    /// The two seas must have the same level and depth. If their physics or their `repeat` differs,
    /// the site is baked again after all. The tide must stay within the site's range.
    pub fn with_site_of(self, other: &Self) -> Result<Self, Error> {
        for (field, same) in
            [("level", self.level == other.level), ("depth", self.depth == other.depth)]
        {
            if !same && other.site.is_some() {
                return Err(Error::new(field, "must be that of the sea whose site is shared"));
            }
        }
        match other.site() {
            Some(site) if (site.physics, site.repeat) != (self.physics, self.desc().repeat) => {
                self.with_site(&site.desc, &mut |_| ())
            }
            site => {
                site.map(|site| site.check_tides(self.weather.tides())).transpose()?;
                Ok(Self { site: other.site.clone(), ..self })
            }
        }
    }

    /// The site, if the sea has one.
    pub fn site(&self) -> Option<&Site> {
        self.site.as_deref()
    }
}

impl Site {
    /// The description that it was baked from, with the defaults of each [`Surf`] filled in.
    pub fn desc(&self) -> &SiteDesc {
        &self.desc
    }

    /// A hash of all that the site was baked from, for use as a cache key.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The grid of the baked maps, which covers the bed, the lakes and the rivers.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Whether the sea's own waves feel the bed: they refract, shoal, break and leave a lee. They do
    /// under physics 2, if there is a bed and the sea covers some of it.
    ///
    /// **Experimental.**
    pub fn has_coast(&self) -> bool {
        self.coast.is_some()
    }

    /// The lowest and the highest tide that the sea may have, in metres.
    ///
    /// **Experimental.**
    pub fn tides(&self) -> [f64; 2] {
        [self.desc.low_tide, self.desc.high_tide].map(|end| end.unwrap_or(0.0))
    }

    /// The farthest that the tide may be from the level, either way.
    pub(crate) fn highest_tide(&self) -> f64 {
        self.tides()[1].max(-self.tides()[0])
    }

    /// Refuses tides between these two unless the site was baked for them all.
    pub(crate) fn check_tides(&self, tides: [f64; 2]) -> Result<(), Error> {
        let [low, high] = self.tides();
        let rule = "must stay between the site's low_tide and high_tide";
        match tides.into_iter().find(|tide| !(low - 1e-9..=high + 1e-9).contains(tide)) {
            Some(tide) => Err(Error::new("tide", rule).got(tide)),
            None => Ok(()),
        }
    }

    /// The waterfalls of spline rivers.
    pub fn falls(&self) -> &[Fall] {
        &self.falls
    }

    /// The basin that a point (x, z) belongs to.
    pub fn basin(&self, point: DVec2) -> Basin {
        self.basin_of(self.index_at(point.tamed()))
    }

    /// The static properties of a point (x, z): its basin, bed, level and current.
    pub fn place(&self, point: DVec2) -> Place {
        let point = point.tamed();
        let index = self.index_at(point);
        let data = &self.basin_data[usize::from(index)];
        let [bed, slope_x, slope_z, level, shore, x, z, along, across, lag, surf] = self
            .read(index, point, |maps, at| kernel::query::place(maps, at))
            .map(|word| from_fine(word.1));
        let normal = DVec3::new(-slope_x, 1.0, -slope_z);
        Place {
            basin: self.basin_of(index),
            bed_height: data.level + bed,
            bed_normal: normal / libm::sqrt(normal.length_squared()),
            level: data.level + level,
            shore,
            current: DVec2::new(x, z),
            stream: DVec2::new(along, across) * 16.0,
            lag: lag / 16.0 * data.period,
            surf,
        }
    }

    pub(crate) fn index_at(&self, point: DVec2) -> u8 {
        if self.basin_data.len() == 1 {
            return 0;
        }
        self.read(0, point, |maps, at| kernel::basin(maps, at)).1 as u8
    }

    /// Runs a part of the kernel that reads no wave.
    #[inline]
    fn read<T>(
        &self,
        index: u8,
        point: DVec2,
        part: impl FnOnce(AcrossPoints<'_, Scalar>, [Int<Scalar>; 2]) -> T,
    ) -> T {
        let maps = self.static_maps(index);
        let rows = Rows { groups: &[], phases: &[], settings: &[0; SETTINGS] };
        let source = Source {
            disturbed: None,
            rows,
            cutoff: None,
            level: 0.0,
            level_offset: 0.0,
            flat_bed: 0.0,
            density: 0.0,
            maps: Some(&maps),
            bands: &[],
        };
        part(AcrossPoints(Scalar, &source), maps.map_position(point).map(|word| Int(Scalar, word)))
    }

    #[inline]
    fn static_maps(&self, index: u8) -> MapView<'_> {
        let mut settings = self.settings;
        self.basin_data[usize::from(index)].write_static_settings(&mut settings);
        MapView { texels: &self.texels, origin: self.grid.origin * GRID, settings }
    }
}
