//! Weather that changes while the sea runs.

mod carriers;
mod schedule;
#[cfg(test)]
mod tests;
mod timeline;

pub(crate) use schedule::Fade;
pub(crate) use timeline::Timeline;

use crate::error::check;
use crate::{Error, Sea, SeaDesc, limits};

/// Counts one step of scheduling, for the tests of its cost.
#[inline(always)]
fn count_work() {
    #[cfg(test)]
    tests::WORK.set(tests::WORK.get() + 1);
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
    /// The sea after the change. Its level and depth must be the sea's own, and its physics is
    /// replaced by the sea's. To change one wave, edit a copy of [`Sea::desc`]: waves that keep
    /// their length, direction, speed and phase blend in place, and only the others cross-fade.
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

    fn check(&self, level: f64, depth: Option<f64>) -> Result<(), Error> {
        check("start", self.start, limits::TIME, "s")?;
        check("duration", self.duration, 0.01..=*limits::TIME.end(), "s")?;
        let unchanged = "must stay the sea's own in a change of weather";
        if self.target.level != level {
            return Err(Error::new("level", unchanged).got(self.target.level));
        }
        if self.target.depth != depth {
            return Err(Error::new("depth", unchanged));
        }
        Ok(())
    }
}

impl Sea {
    /// Adds a change to the sea's timeline. On an error the sea is unchanged.
    ///
    /// At most 512 waves from 16 sets are alive at once. A change that would pass that hurries the
    /// oldest sets out within a second and waits for them, and a newer change replaces one that is
    /// still waiting. So a slider may send a change every frame.
    ///
    /// A change that arrives late reschedules those that start after it, and no others.
    pub fn apply(&mut self, change: &Change) -> Result<(), Error> {
        change.target.check_physics(self.physics)?;
        if change.target.physics == self.physics {
            return self.weather.apply(change);
        }
        let target = change.target.clone().physics(self.physics);
        self.weather.apply(&Change { target, ..*change })
    }

    /// The description that the sea is left with once all its changes have ended.
    pub fn desc(&self) -> &SeaDesc {
        self.weather.latest()
    }

    /// Drops the weather before a time in seconds, to keep a long game's sea small. Later times
    /// keep their bits; earlier times, and changes that start then, are refused from now on. The
    /// hash changes, so peers that compare hashes must forget up to the same time.
    pub fn forget_before(&mut self, time: f64) -> Result<(), Error> {
        self.weather.forget_before(check("time", time, limits::TIME, "s")?);
        Ok(())
    }
}
