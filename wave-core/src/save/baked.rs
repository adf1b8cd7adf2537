//! A coast's baked maps as bytes, so that a game can ship them.

use super::bytes::{Reader, damaged};
use super::{COAST, SITE, Saved, hash_site};
use crate::site::{Site, SiteDesc};
use crate::{Error, Sea};
use alloc::vec::Vec;

pub(super) struct BakedCoast<'a> {
    margin_cell: f64,
    planes: &'a [[u8; 16]],
}

impl<'a> Reader<'a> {
    pub(super) fn baked_coast(&mut self) -> Result<BakedCoast<'a>, Error> {
        let margin_cell = self.number()?;
        let (planes, []) = self.raw(self.bytes.len())?.as_chunks() else { return Err(damaged()) };
        Ok(BakedCoast { margin_cell, planes })
    }
}

impl BakedCoast<'_> {
    /// See [`Sea::with_planes`].
    pub fn give_to(
        self,
        sea: Sea,
        site: (&SiteDesc, &dyn Fn(&Site) -> bool),
    ) -> Result<Option<Sea>, Error> {
        let texel =
            |bytes: &[u8; 16]| core::array::from_fn(|i| i32::from_le_bytes(bytes.as_chunks().0[i]));
        sea.with_planes(site, self.margin_cell, self.planes.iter().map(texel))
    }
}

impl Sea {
    /// As [`Sea::to_bytes`], with the baked maps of its [coast](Site::has_coast), so that loading does
    /// not bake those again. They take 224 bytes a node.
    ///
    /// **Experimental.**
    pub fn to_baked_bytes(&self) -> Vec<u8> {
        let Some((site, coast)) = self.site().and_then(|site| Some((site, site.coast?))) else {
            return self.to_bytes();
        };
        let mut writer = self.record();
        writer.section(SITE, |writer| writer.site(site.desc()));
        writer.section(COAST, |writer| {
            writer.numbers(&[coast.margin_cell]);
            let words = site.texels[coast.planes_start()..].as_flattened();
            writer.bytes.reserve(size_of_val(words) + 8);
            words.iter().for_each(|word| writer.raw(&word.to_le_bytes()));
        });
        writer.finish()
    }

    /// [`Sea::with_site`], which takes the coast from what [`Sea::to_baked_bytes`] saved. That sea must
    /// have had the same site, level, depth and range of tides, but may have had other waves.
    ///
    /// **Experimental.**
    pub fn with_baked_site(self, desc: &SiteDesc, bytes: &[u8]) -> Result<Self, Error> {
        let stale = || Error::new("bake", "must hold the coast of this very site: bake it again");
        let Saved { sea, site: Some(mut saved), coast: Some(coast), .. } = Saved::read(bytes)?
        else {
            return Err(stale());
        };
        // The shore waves' period and reach follow the waves, and the coast has no use for them.
        let mut ours = crate::site::completed(&self, desc)?.surf;
        ours.strength = saved.surf.strength;
        saved.surf = ours;
        let id = hash_site(&saved, sea.desc());
        coast.give_to(self, (desc, &|site| site.id() == id))?.ok_or_else(stale)
    }
}
