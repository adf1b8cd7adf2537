//! The envelope round a saved sea or world, a change of weather, or an event.
//!
//! A record is a four-byte tag, a `u16` version, its sections, and a `u64` hash of all that.
//!
//! - Version 1 is physics 1. Its sections follow each other unmarked, and only the last is optional.
//! - Version 2 is any later physics. Each section is a four-byte tag, a `u64` length and that many
//!   bytes, in a fixed order. The first, `PHYS`, holds the physics as a `u32`.

use super::bytes::{Reader, Writer, damaged, hash};
use crate::{Error, ErrorKind, Physics};
use alloc::vec::Vec;

pub(super) type Tag = [u8; 4];

const PHYSICS: Tag = *b"PHYS";

/// A kind of record.
pub(super) struct Layout {
    pub tag: Tag,
    /// Every section that it may have after `PHYS`.
    pub sections: &'static [Tag],
    /// What to say of bytes that have another tag.
    pub wrong_tag: &'static str,
}

impl Writer {
    /// Starts a record.
    pub fn record(layout: &Layout, physics: Physics) -> Self {
        let mut writer = Self::new(physics);
        writer.raw(&layout.tag);
        if physics == Physics::V1 {
            writer.raw(&1_u16.to_le_bytes());
        } else {
            writer.raw(&2_u16.to_le_bytes());
            writer.section(PHYSICS, |writer| writer.raw(&physics.number().to_le_bytes()));
        }
        writer
    }

    pub fn section(&mut self, tag: Tag, write: impl FnOnce(&mut Self)) {
        if self.physics == Physics::V1 {
            return write(self);
        }
        self.raw(&tag);
        self.raw(&[0; 8]);
        let start = self.bytes.len();
        write(self);
        let length = (self.bytes.len() - start) as u64;
        self.bytes[start - 8..start].copy_from_slice(&length.to_le_bytes());
    }

    /// Ends a record with its hash.
    pub fn finish(mut self) -> Vec<u8> {
        self.raw(&hash(&self.bytes).to_le_bytes());
        self.bytes
    }
}

pub(super) fn newer(field: &'static str, rule: &'static str) -> Error {
    Error::new(field, rule).with_kind(ErrorKind::NewerVersion)
}

impl<'a> Reader<'a> {
    /// Checks a record's envelope, and starts at its first section after `PHYS`.
    pub fn record(layout: &Layout, bytes: &'a [u8]) -> Result<Self, Error> {
        if !bytes.starts_with(&layout.tag) {
            return Err(Error::new("bytes", layout.wrong_tag).with_kind(ErrorKind::Damaged));
        }
        let (record, sum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        if hash(record) != u64::from_le_bytes(*sum) {
            return Err(damaged());
        }
        let mut reader = Self { bytes: record, physics: Physics::V1 };
        reader.take::<4>()?;
        match u16::from_le_bytes(reader.take()?) {
            1 => {}
            2 => {
                reader.physics = reader.physics_section()?;
                reader.check_tags(layout)?;
            }
            other => {
                let rule = "must be 1 or 2: a newer Trochoid saved these bytes";
                return Err(newer("version", rule).got(other.into()));
            }
        }
        Ok(reader)
    }

    /// [`Reader::record`] for a kind of record that physics 1 does not have.
    pub fn later_record(layout: &Layout, bytes: &'a [u8]) -> Result<Self, Error> {
        Some(Self::record(layout, bytes)?)
            .filter(|it| it.physics != Physics::V1)
            .ok_or_else(damaged)
    }

    fn physics_section(&mut self) -> Result<Physics, Error> {
        let (PHYSICS, section) = self.next_section()? else { return Err(damaged()) };
        match u32::from_le_bytes(section.all(Self::take)?) {
            // Physics 1 is always saved as version 1, so that a sea has only one encoding.
            0 | 1 => Err(damaged()),
            number => Physics::from_number(number.into()).map_err(|_| {
                let rule = "is unknown: a newer Trochoid saved these bytes";
                newer("physics", rule).got(number.into())
            }),
        }
    }

    /// Refuses an unknown section before anything is read. Skipping it would give other water than
    /// the sender has.
    fn check_tags(&self, layout: &Layout) -> Result<(), Error> {
        let mut rest = Self { ..*self };
        while !rest.bytes.is_empty() {
            if !layout.sections.contains(&rest.next_section()?.0) {
                return Err(newer("bytes", "hold an unknown section: a newer Trochoid saved them"));
            }
        }
        Ok(())
    }

    fn next_section(&mut self) -> Result<(Tag, Self), Error> {
        let tag = self.take()?;
        let length = usize::try_from(u64::from_le_bytes(self.take()?)).map_err(|_| damaged())?;
        Ok((tag, Self { bytes: self.raw(length)?, ..*self }))
    }

    /// Reads the next section if it has this tag.
    pub fn section<T>(
        &mut self,
        tag: Tag,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        if self.physics == Physics::V1 {
            return (!self.bytes.is_empty()).then(|| read(self)).transpose();
        }
        self.bytes.starts_with(&tag).then(|| self.next_section()?.1.all(read)).transpose()
    }
}
