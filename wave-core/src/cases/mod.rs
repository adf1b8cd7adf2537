//! Random seas, sites, times and points, for tests.
//!
//! The proptest and hypothesis strategies and the parity kit all draw from one [`Generator`].
//!
//! **Experimental.** A seed gives the same case on every platform, but not in every release.

mod events;
mod random;
mod site;
mod waves;

pub use random::Generator;

use crate::disturbance::{Disturbances, Event};
use crate::site::{Bake, SiteDesc};
use crate::{Change, Physics, Sea, SeaDesc, Surface};
use alloc::vec::Vec;
use glam::DVec2;

/// What a [`Case`] exercises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Steady open water.
    Open,
    /// Open water during up to three changes of weather.
    Weather,
    /// A bed, shores, lakes, rivers and noise, in steady or changing weather.
    Site,
    /// Wakes, splashes and placed waves, in open water or on a site.
    Disturbed,
}

impl Kind {
    /// Every kind, with its name. New kinds are added at the end.
    pub const ALL: &[(&str, Self)] = &[
        ("open", Self::Open),
        ("weather", Self::Weather),
        ("site", Self::Site),
        ("disturbed", Self::Disturbed),
    ];

    /// Its name in [`Kind::ALL`].
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }
}

/// A sea, a time, a filter and points to ask about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// The sea before any change.
    pub desc: SeaDesc,
    /// Its site, if it has one.
    pub site: Option<SiteDesc>,
    /// Changes of weather that are under way at `time`, or have just ended.
    pub changes: Vec<Change>,
    /// What disturbs it. **Experimental.**
    pub events: Vec<Event>,
    /// In seconds.
    pub time: f64,
    /// The longest wavelength that is left out, in metres; mostly 0.
    pub without_waves_below: f64,
    /// In metres.
    pub points: Vec<DVec2>,
}

impl Case {
    /// The sea with its site and its changes.
    pub fn sea(&self) -> Result<Sea, crate::Error> {
        let mut sea = Sea::new(&self.desc)?;
        if let Some(site) = &self.site {
            sea = sea.with_site(site, &mut |_| ())?;
        }
        self.changes.iter().try_for_each(|change| sea.apply(change))?;
        Ok(sea)
    }

    /// That sea at this case's time, with its filter and its disturbances.
    pub fn surface<'a>(&self, sea: &'a Sea) -> Result<Surface<'a>, crate::Error> {
        let mut surface = sea.at(self.time)?.without_waves_below(self.without_waves_below)?;
        if !self.events.is_empty() {
            let mut disturbances = Disturbances::default();
            self.events.iter().try_for_each(|&event| disturbances.add(event))?;
            surface.disturb(&disturbances);
        }
        Ok(surface)
    }
}

impl Generator {
    /// A world point in metres, out to 10,000 km.
    pub fn point(&mut self) -> DVec2 {
        DVec2::new(self.near_or_far(1e7), self.near_or_far(1e7))
    }

    /// A time in seconds, out to 100 years either way.
    pub fn time(&mut self) -> f64 {
        self.near_or_far(3.16e9)
    }

    fn near_or_far(&mut self, far: f64) -> f64 {
        let reach = if self.chance(0.5) { far } else { 100.0 };
        self.signed(reach)
    }

    /// A case with a number of points in the range `points`. On a site, most of them lie on the
    /// maps or just beyond them.
    pub fn case(&mut self, kind: Kind, physics: Physics, points: [usize; 2]) -> Case {
        let (desc, time) = (self.sea(physics, None), self.time());
        let mut changes = Vec::new();
        if kind == Kind::Weather || kind == Kind::Site && self.chance(0.5) {
            changes = self.list([1, 3], |random| {
                let target = random.sea(physics, Some(&desc));
                Change::new(target, time - random.uniform(0.0, 5.0), random.magnitude(0.5, 30.0))
            });
        }
        let filter = self.option(1.0 / 3.0, |random| random.magnitude(0.01, 3000.0));
        let (without_waves_below, points) = (filter.unwrap_or(0.0), self.list(points, Self::point));
        let events = Vec::new();
        let mut case =
            Case { desc, site: None, changes, events, time, without_waves_below, points };
        if kind == Kind::Site || kind == Kind::Disturbed {
            let (centre, side) = (self.point(), self.magnitude(10.0, 2000.0));
            let has_site = kind == Kind::Site || self.chance(0.5);
            let mut site = has_site.then(|| self.site(case.desc.level, centre, side));
            if let Some(site) = site.as_mut().filter(|_| physics != Physics::V1) {
                self.add_coast(site, &case, side);
            }
            for point in &mut case.points {
                *point =
                    self.option(0.9, |random| random.spot(centre, 1.2 * side)).unwrap_or(*point);
            }
            site.into_iter().for_each(|site| case.add_site(site));
            if kind == Kind::Disturbed {
                case.events = self.events(centre, side, time);
            }
        }
        case
    }
}

impl Case {
    fn add_site(&mut self, mut site: SiteDesc) {
        // A few rivers and lakes cannot be baked. Drop them, the last first, until the rest can.
        loop {
            self.site = Some(site.clone());
            let bake = Sea::new(&self.desc).and_then(|sea| Bake::new(sea, &site, &mut |_| ()));
            if bake.is_ok() || site.rivers.pop().is_none() && site.lakes.pop().is_none() {
                return;
            }
        }
    }
}
