//! Weather that changes while the sea runs.

mod bridge;
mod schedule;
mod state;
mod timeline;
mod transition;
mod v1;

pub(crate) use schedule::{Ramp, Schedule};
pub(crate) use state::SeaState;
pub(crate) use timeline::{Plan, Timeline};
pub(crate) use transition::Mix;
pub(crate) use v1::{CrossFade, Fade, History};

use crate::error::check;
use crate::{Error, Sea, SeaDesc, WATER_DENSITY, limits};

/// The error for saved weather that no run of changes could leave.
fn impossible() -> Error {
    Error::new("weather", "must be a timeline that a sea could have had")
}

/// A change of weather: from `start`, the sea blends into `target` over `duration`.
///
/// It is also the message that a server sends to its clients. Changes give the same bits in
/// whatever order and however late they arrive, and one that arrives twice counts once.
///
/// ```
/// use wave_core::{Change, Sea, SeaDesc};
///
/// let mut server = Sea::new(&SeaDesc::from_wind(6.0))?;
/// let mut client = server.clone();
/// let gale = Change::new(SeaDesc::from_wind(18.0), 60.0, 10.0);
/// server.apply(&gale)?;
/// client.apply(&Change::from_bytes(&gale.to_bytes())?)?;
/// assert_eq!(client.hash(), server.hash());
/// # Ok::<(), wave_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The sea after the change. Its level and depth must be the sea's own, and its tide within
    /// the range of the sea's site. Its physics is replaced
    /// by the sea's, and so are a default `density` and `repeat`. To change one thing, edit a copy
    /// of [`Sea::desc`]: waves that keep their length, direction, speed and phase blend in place.
    pub target: SeaDesc,
    /// When the blend starts, in seconds.
    pub start: f64,
    /// How long it takes, from 0.01 s up.
    pub duration: f64,
}

impl Change {
    /// A blend into `target` that starts at `start` and takes `duration`, both in seconds.
    pub fn new(target: SeaDesc, start: f64, duration: f64) -> Self {
        Self { target, start, duration }
    }

    /// `own` is any description of the sea that the change is for.
    fn check(&self, own: &SeaDesc) -> Result<(), Error> {
        check("start", self.start, limits::TIME, "s")?;
        check("duration", self.duration, 0.01..=*limits::TIME.end(), "s")?;
        let (target, unchanged) = (&self.target, "must stay the sea's own in a change of weather");
        if target.level != own.level {
            return Err(Error::new("level", unchanged).got(target.level));
        }
        let others = [
            ("depth", target.depth == own.depth),
            ("density", target.density == own.density),
            ("repeat", target.repeat == own.repeat),
        ];
        others.iter().find(|field| !field.1).map_or(Ok(()), |it| Err(Error::new(it.0, unchanged)))
    }
}

impl Sea {
    /// Adds a change to the sea's timeline. On an error the sea is unchanged.
    ///
    /// One change blends at a time. Another waits for it, and a newer one replaces one that is still
    /// waiting, so a slider may send a change every frame. A blend that would keep a change waiting
    /// for longer than that one's duration is hurried to its nearer end. Under physics 1, up to 16
    /// sets of 512 waves in all cross-fade at once instead.
    ///
    /// A change that arrives late reschedules those that start after it, and no others.
    pub fn apply(&mut self, change: &Change) -> Result<(), Error> {
        change.target.check_physics(self.physics)?;
        let (mut target, own) = (change.target.clone().physics(self.physics), self.desc());
        target.repeat = target.repeat.or(own.repeat);
        if target.density == WATER_DENSITY {
            target.density = own.density;
        }
        target.tide.check()?;
        self.site().map(|site| site.check_tides(target.tide.range())).transpose()?;
        self.weather.apply(&Change { target, ..*change })
    }

    /// The description that the sea is left with once all its changes have ended.
    pub fn desc(&self) -> &SeaDesc {
        &self.weather.last().desc
    }

    /// Drops the weather before a time in seconds, to keep a long game's sea small. Later times
    /// keep their bits; earlier times, and changes that start then, are refused from now on. The
    /// hash changes, so peers that compare hashes must forget up to the same time.
    pub fn forget_before(&mut self, time: f64) -> Result<(), Error> {
        self.weather.forget_before(check("time", time, limits::TIME, "s")?);
        Ok(())
    }
}
