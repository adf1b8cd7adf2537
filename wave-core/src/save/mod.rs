//! Seas and changes of weather as versioned bytes.
//!
//! Records hold descriptions rather than waves, which keeps them small.

mod bytes;
mod desc;
mod record;
mod settings;
mod site;

pub(crate) use site::hash_site;

use crate::weather::{Fade, Timeline};
use crate::{Change, Error, Physics, Sea, SeaDesc, limits};
use alloc::vec::Vec;
use bytes::{Reader, Writer, damaged, hash};
use record::{Layout, Tag};

/// What forgotten changes left behind, and then the changes that are remembered.
const WEATHER: Tag = *b"WTHR";
/// A site's description.
const SITE: Tag = *b"SITE";
/// A change's start, duration and target.
const TARGET: Tag = *b"TRGT";

const SEA: Layout =
    Layout { tag: *b"TSEA", sections: &[WEATHER, SITE], wrong_tag: "are not a saved sea" };
const CHANGE: Layout =
    Layout { tag: *b"TCHG", sections: &[TARGET], wrong_tag: "are not a change of weather" };

impl Writer {
    fn change(&mut self, target: &SeaDesc, start: f64, duration: f64) {
        self.numbers(&[start, duration]);
        self.desc(target);
    }

    fn weather(&mut self, weather: &Timeline) {
        let (horizon, past, changes) = weather.parts();
        self.numbers(&[horizon]);
        self.count(past.len());
        for (desc, fade) in past {
            self.desc(desc);
            self.numbers(&[fade.begin, fade.duration, fade.hurried]);
        }
        self.count(changes.len());
        changes.for_each(|(target, start, duration)| self.change(target, start, duration));
    }
}

impl Reader<'_> {
    fn change(&mut self) -> Result<Change, Error> {
        Ok(Change { start: self.number()?, duration: self.number()?, target: self.desc()? })
    }

    fn fade(&mut self) -> Result<Fade, Error> {
        Ok(Fade { begin: self.number()?, duration: self.number()?, hurried: self.number()? })
    }

    /// The sea, without its site.
    fn weather(&mut self) -> Result<Sea, Error> {
        let horizon = self.number()?;
        let past = self.list(limits::CHANGES, |reader| Ok((reader.desc()?, reader.fade()?)))?;
        let changes = self.list(limits::CHANGES, Self::change)?;
        // They are saved in order, which is also the quickest to apply.
        if !changes.is_sorted_by_key(|change| (change.start, change.hash())) {
            return Err(damaged());
        }
        let mut weather = Timeline::resume(horizon, &past)?;
        changes.iter().try_for_each(|change| weather.apply(change))?;
        let SeaDesc { physics, level, depth, .. } = past[0].0;
        Ok(Sea { physics, level, depth, weather, site: None })
    }
}

impl Sea {
    /// A record that holds the weather so far.
    fn record(&self) -> Writer {
        let mut writer = Writer::record(&SEA, self.physics);
        writer.section(WEATHER, |writer| writer.weather(&self.weather));
        writer
    }

    /// The sea with its weather and site, as bytes that load to the same bits on any platform.
    /// Physics 1 is saved as version 1, which every release reads, and physics 2 as version 2.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = self.record();
        if let Some(site) = self.site() {
            writer.section(SITE, |writer| writer.site(site.desc()));
        }
        writer.finish()
    }

    /// Loads what [`Sea::to_bytes`] saved, and bakes its site again. Damaged bytes are an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (sea, site) = Reader::record(&SEA, bytes)?.all(|reader| {
            let sea = reader.section(WEATHER, Reader::weather)?.ok_or_else(damaged)?;
            Ok((sea, reader.section(SITE, Reader::site)?))
        })?;
        match site {
            Some(site) => sea.with_site(&site, &mut |_| ()),
            None => Ok(sea),
        }
    }

    /// A hash of the sea with its physics, weather and site. Peers whose hashes agree get the same
    /// bits.
    pub fn hash(&self) -> u64 {
        let mut bytes = self.record().bytes;
        bytes.extend(self.site().into_iter().flat_map(|site| site.id().to_le_bytes()));
        hash(&bytes)
    }
}

impl Change {
    fn record(&self, physics: Physics) -> Writer {
        let mut writer = Writer::record(&CHANGE, physics);
        writer.section(TARGET, |writer| writer.change(&self.target, self.start, self.duration));
        writer
    }

    /// The change as a message: about 100 bytes for a spectrum, and 40 for each listed wave. Its
    /// version follows its target's physics, and a sea of either physics takes it.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.record(self.target.physics).finish()
    }

    /// Reads what [`Change::to_bytes`] wrote. Damaged bytes are an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Reader::record(&CHANGE, bytes)?
            .all(|reader| reader.section(TARGET, Reader::change)?.ok_or_else(damaged))
    }

    /// Tells changes apart, and orders those that start together. The physics is left out, so that
    /// the order is the same under each.
    pub(crate) fn hash(&self) -> u64 {
        hash(&self.record(Physics::V1).bytes)
    }
}
