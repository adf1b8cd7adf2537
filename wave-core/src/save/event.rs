//! Events as bytes.

use super::bytes::{Reader, Writer, damaged, hash};
use super::record::{Layout, Tag, newer};
use crate::disturbance::{Disturbance, Event, Wake};
use crate::{Error, Physics};
use alloc::vec::Vec;

const BODY: Tag = *b"EVNT";
const EVENT: Layout = Layout { tag: *b"TEVT", sections: &[BODY], wrong_tag: "are not an event" };

/// The bit of an event's first byte that says that a body's id follows. The rest is its kind.
const HAS_BODY: u8 = 0x80;

impl Writer {
    pub fn event(&mut self, event: &Event) {
        let mut head = |kind: u8| {
            self.raw(&[kind | event.body.map_or(0, |_| HAS_BODY)]);
            event.body.into_iter().for_each(|id| self.raw(&id.to_le_bytes()));
        };
        match &event.disturbance {
            Disturbance::Wake(wake) => {
                head(0);
                self.numbers(&[wake.position.x, wake.position.y, wake.time]);
                self.raw(wake.codes().map(u16::to_le_bytes).as_flattened());
            }
            Disturbance::Splash(splash) => {
                head(1);
                self.settings(splash);
            }
            Disturbance::GreatWave(wave) => {
                head(2);
                self.settings(wave);
            }
            Disturbance::Calm(calm) => {
                head(3);
                self.settings(calm);
            }
        }
    }
}

impl Reader<'_> {
    pub fn event(&mut self) -> Result<Event, Error> {
        let [head] = self.take()?;
        let body =
            (head & HAS_BODY != 0).then(|| self.take().map(u32::from_le_bytes)).transpose()?;
        let disturbance = match head & !HAS_BODY {
            0 => {
                let (position, time, bytes) = (self.point()?, self.number()?, self.take::<14>()?);
                let codes = core::array::from_fn(|i| u16::from_le_bytes(bytes.as_chunks().0[i]));
                Disturbance::Wake(Wake::from_codes(position, time, codes))
            }
            1 => Disturbance::Splash(self.settings()?),
            2 => Disturbance::GreatWave(self.settings()?),
            3 => Disturbance::Calm(self.settings()?),
            _ => return Err(newer("bytes", "hold an unknown event: a newer Trochoid saved them")),
        };
        Event { disturbance, body }.checked()
    }
}

impl Event {
    /// The event as a message, which loads to the same bits on any platform. A wake's is 85 bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::record(&EVENT, Physics::V2);
        writer.section(BODY, |writer| writer.event(self));
        writer.finish()
    }

    /// Loads what [`Event::to_bytes`] made.
    ///
    /// # Errors
    /// If the bytes are damaged, or hold a value that is out of range.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Reader::later_record(&EVENT, bytes)?
            .all(|reader| reader.section(BODY, Reader::event)?.ok_or_else(damaged))
    }

    pub(crate) fn hash(&self) -> u64 {
        let mut writer = Writer::new(Physics::V2);
        writer.event(self);
        hash(&writer.bytes)
    }
}
