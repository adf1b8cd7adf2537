//! Seas, changes of weather, events and worlds as versioned bytes.
//!
//! Records hold descriptions rather than waves, which keeps them small.

mod baked;
mod bytes;
mod desc;
mod event;
mod record;
mod settings;
mod site;
mod weather;
mod world;

pub(crate) use site::hash_site;

use crate::site::SiteDesc;
use crate::{Change, Error, Physics, Sea};
use alloc::vec::Vec;
use baked::BakedCoast;
use bytes::{Reader, Writer, damaged, hash};
use record::{Layout, Tag};

/// What forgotten changes left behind, and then the changes that are remembered.
const WEATHER: Tag = *b"WTHR";
/// A site's description.
const SITE: Tag = *b"SITE";
/// The [`Site::id`](crate::site::Site::id) of a site that the reader has already.
const SITE_ID: Tag = *b"SREF";
/// A coast's baked maps: the width of its margin's cells, and its planes.
const COAST: Tag = *b"CBAK";
/// A change's start, duration and target.
const TARGET: Tag = *b"TRGT";

const SEA: Layout = Layout {
    tag: *b"TSEA",
    sections: &[WEATHER, SITE, COAST, SITE_ID],
    wrong_tag: "are not a saved sea",
};
const CHANGE: Layout =
    Layout { tag: *b"TCHG", sections: &[TARGET], wrong_tag: "are not a change of weather" };

/// The sections of a saved sea.
struct Saved<'a> {
    sea: Sea,
    site: Option<SiteDesc>,
    coast: Option<BakedCoast<'a>>,
    id: Option<u64>,
}

impl<'a> Saved<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        Reader::record(&SEA, bytes)?.all(|reader| {
            let weather = reader.section(WEATHER, Reader::weather)?.ok_or_else(damaged)?;
            let site = reader.section(SITE, Reader::site)?;
            let (mut coast, mut id) = (None, None);
            match (&site, reader.physics) {
                (_, Physics::V1) => {}
                (Some(_), _) => coast = reader.section(COAST, Reader::baked_coast)?,
                (None, _) => id = reader.section(SITE_ID, Reader::take)?.map(u64::from_le_bytes),
            }
            Ok(Self { sea: Sea::with_weather(weather), site, coast, id })
        })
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

    /// As [`Sea::to_bytes`], but it names the site by its hash in place of holding it, for a late
    /// joiner who has the map already. Load it with [`Sea::from_bytes_with_site_of`].
    ///
    /// # Errors
    /// If the sea has a site and follows physics 1.
    pub fn to_bytes_without_site(&self) -> Result<Vec<u8>, Error> {
        let mut writer = self.record();
        if let Some(site) = self.site() {
            if self.physics == Physics::V1 {
                return Err(Error::new("site", "can be saved by its hash only under physics 2"));
            }
            writer.section(SITE_ID, |writer| writer.raw(&site.id().to_le_bytes()));
        }
        Ok(writer.finish())
    }

    /// Loads what [`Sea::to_bytes`] or [`Sea::to_baked_bytes`] saved, and bakes what that left out.
    /// Damaged bytes are an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::load(bytes, None)
    }

    /// Loads what [`Sea::to_bytes_without_site`] saved, and shares the site of `other`.
    ///
    /// # Errors
    /// If the bytes are damaged, or name another site than that.
    pub fn from_bytes_with_site_of(bytes: &[u8], other: &Self) -> Result<Self, Error> {
        Self::load(bytes, Some(other))
    }

    fn load(bytes: &[u8], other: Option<&Self>) -> Result<Self, Error> {
        let Saved { sea, site, coast, id } = Saved::read(bytes)?;
        if let (Some(site), Some(coast)) = (&site, coast) {
            return coast.give_to(sea, (site, &|_| true))?.ok_or_else(damaged);
        }
        match (site, id, other) {
            (Some(site), ..) => sea.with_site(&site, &mut |_| ()),
            (None, None, _) => Ok(sea),
            (None, id, Some(other)) if other.site().map(|site| site.id()) == id => {
                sea.with_site_of(other)
            }
            (.., Some(_)) => {
                Err(Error::new("site", "must be the one that the bytes name by its hash"))
            }
            (.., None) => Err(Error::new(
                "site",
                "is named by its hash in these bytes: load them with a sea that has it",
            )),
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
    /// version follows its target's physics, or is 2 if it has a setting that needs that.
    pub fn to_bytes(&self) -> Vec<u8> {
        let physics = self.target.physics;
        let fits = self.target.check_physics(physics).is_ok();
        self.record(if fits { physics } else { Physics::V2 }).finish()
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
