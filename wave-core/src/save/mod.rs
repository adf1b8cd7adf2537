//! Seas and changes as versioned bytes.
//!
//! A record is a four-byte tag, a `u16` version, a body, and a `u64` hash of all that, in little
//! endian. Bodies hold descriptions rather than waves, which keeps them small.

mod site;

pub(crate) use site::hash_site;

use crate::waves::random::mix;
use crate::weather::{Fade, Timeline};
use crate::{Change, Error, Sea, SeaDesc, Spectrum, SpectrumKind, Wave, limits};
use alloc::vec::Vec;

const VERSION: u16 = 1;
const SEA: [u8; 4] = *b"TSEA";
const CHANGE: [u8; 4] = *b"TCHG";

/// FNV-1a, then mixed. It finds accidents, not forgeries.
fn hash(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    mix(bytes.iter().fold(0xCBF2_9CE4_8422_2325, step))
}

struct Writer(Vec<u8>);

impl Writer {
    fn new(tag: [u8; 4]) -> Self {
        Self([&tag[..], &VERSION.to_le_bytes()].concat())
    }

    fn finish(mut self) -> Vec<u8> {
        self.0.extend(hash(&self.0).to_le_bytes());
        self.0
    }

    fn count(&mut self, count: usize) {
        self.0.extend(u32::try_from(count).unwrap_or(u32::MAX).to_le_bytes());
    }

    fn numbers(&mut self, numbers: &[f64]) {
        self.0.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }

    fn optional(&mut self, number: Option<f64>) {
        self.0.push(u8::from(number.is_some()));
        self.numbers(number.as_slice());
    }

    fn waves(&mut self, waves: &[Wave]) {
        self.count(waves.len());
        for wave in waves {
            self.numbers(&[wave.wavelength, wave.direction, wave.phase]);
            [wave.amplitude, wave.steepness, wave.speed]
                .into_iter()
                .for_each(|number| self.optional(number));
        }
    }

    fn desc(&mut self, desc: &SeaDesc) {
        self.0.extend(desc.seed.to_le_bytes());
        self.numbers(&[desc.level]);
        self.optional(desc.depth);
        self.waves(&desc.waves);
        self.count(desc.spectra.len());
        for spectrum in &desc.spectra {
            self.numbers(&[spectrum.direction, spectrum.spread, spectrum.choppiness]);
            self.count(spectrum.waves);
            self.kind(&spectrum.kind);
        }
    }

    fn kind(&mut self, kind: &SpectrumKind) {
        let (tag, numbers): (u8, &[f64]) = match *kind {
            SpectrumKind::PiersonMoskowitz { height, period } => (0, &[height, period]),
            SpectrumKind::Jonswap { height, period, gamma } => (1, &[height, period, gamma]),
            SpectrumKind::Tma { height, period, gamma } => (2, &[height, period, gamma]),
            SpectrumKind::Wind { speed, .. } => (3, &[speed]),
            SpectrumKind::Table { .. } => (4, &[]),
        };
        self.0.push(tag);
        self.numbers(numbers);
        match kind {
            SpectrumKind::Wind { fetch, .. } => self.optional(*fetch),
            SpectrumKind::Table { frequency, density } => {
                for column in [frequency, density] {
                    self.count(column.len());
                    self.numbers(column);
                }
            }
            _ => {}
        }
    }

    fn change(&mut self, target: &SeaDesc, start: f64, duration: f64) {
        self.numbers(&[start, duration]);
        self.desc(target);
    }
}

struct Reader<'a>(&'a [u8]);

fn damaged() -> Error {
    Error::new("bytes", "are damaged or cut short")
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8], tag: [u8; 4], wrong_tag: &'static str) -> Result<Self, Error> {
        if !bytes.starts_with(&tag) {
            return Err(Error::new("bytes", wrong_tag));
        }
        let (record, sum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        if hash(record) != u64::from_le_bytes(*sum) {
            return Err(damaged());
        }
        let mut reader = Self(record);
        reader.take::<4>()?;
        match u16::from_le_bytes(reader.take()?) {
            VERSION => Ok(reader),
            other => Err(Error::new("version", "must be 1: a newer Trochoid saved these bytes")
                .got(other.into())),
        }
    }

    fn finish<T>(self, value: T) -> Result<T, Error> {
        if self.0.is_empty() { Ok(value) } else { Err(damaged()) }
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (taken, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        self.0 = rest;
        Ok(*taken)
    }

    fn count(&mut self) -> Result<usize, Error> {
        Ok(u32::from_le_bytes(self.take()?) as usize)
    }

    fn number(&mut self) -> Result<f64, Error> {
        self.take().map(f64::from_le_bytes)
    }

    fn optional(&mut self) -> Result<Option<f64>, Error> {
        self.maybe(Self::number)
    }

    /// The list grows only as items are read, so a false count allocates nothing.
    fn list<T>(
        &mut self,
        most: usize,
        item: impl Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let count = self.count()?;
        if count > most {
            return Err(Error::new("bytes", "hold a list that is longer than a sea allows")
                .got(count as f64));
        }
        (0..count).map(|_| item(self)).collect()
    }

    fn waves(&mut self) -> Result<Vec<Wave>, Error> {
        self.list(limits::WAVES, |reader| {
            Ok(Wave {
                wavelength: reader.number()?,
                direction: reader.number()?,
                phase: reader.number()?,
                amplitude: reader.optional()?,
                steepness: reader.optional()?,
                speed: reader.optional()?,
            })
        })
    }

    fn desc(&mut self) -> Result<SeaDesc, Error> {
        Ok(SeaDesc {
            seed: u64::from_le_bytes(self.take()?),
            level: self.number()?,
            depth: self.optional()?,
            waves: self.waves()?,
            spectra: self.list(limits::WAVES, |reader| {
                Ok(Spectrum {
                    direction: reader.number()?,
                    spread: reader.number()?,
                    choppiness: reader.number()?,
                    waves: reader.count()?,
                    kind: reader.kind()?,
                })
            })?,
        })
    }

    fn kind(&mut self) -> Result<SpectrumKind, Error> {
        Ok(match self.take()? {
            [0] => {
                SpectrumKind::PiersonMoskowitz { height: self.number()?, period: self.number()? }
            }
            [1] => SpectrumKind::Jonswap {
                height: self.number()?,
                period: self.number()?,
                gamma: self.number()?,
            },
            [2] => SpectrumKind::Tma {
                height: self.number()?,
                period: self.number()?,
                gamma: self.number()?,
            },
            [3] => SpectrumKind::Wind { speed: self.number()?, fetch: self.optional()? },
            [4] => SpectrumKind::Table {
                frequency: self.list(limits::TABLE_ROWS, Self::number)?,
                density: self.list(limits::TABLE_ROWS, Self::number)?,
            },
            _ => return Err(damaged()),
        })
    }

    fn change(&mut self) -> Result<Change, Error> {
        Ok(Change { start: self.number()?, duration: self.number()?, target: self.desc()? })
    }
}

impl Sea {
    fn record(&self) -> Writer {
        let (horizon, past, changes) = self.weather.parts();
        let mut writer = Writer::new(SEA);
        writer.numbers(&[horizon]);
        writer.count(past.len());
        for (desc, fade) in past {
            writer.desc(desc);
            writer.numbers(&[fade.begin, fade.duration, fade.hurried]);
        }
        writer.count(changes.len());
        changes.for_each(|(target, start, duration)| writer.change(target, start, duration));
        writer
    }

    /// The sea with its weather and site, as bytes that load to the same bits on any platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = self.record();
        self.site().into_iter().for_each(|site| writer.site(site.desc()));
        writer.finish()
    }

    /// Loads what [`Sea::to_bytes`] saved, and bakes its site again. Damaged bytes are an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(bytes, SEA, "are not a saved sea")?;
        let horizon = reader.number()?;
        let past = reader.list(limits::CHANGES, |reader| {
            let desc = reader.desc()?;
            Ok((
                desc,
                Fade {
                    begin: reader.number()?,
                    duration: reader.number()?,
                    hurried: reader.number()?,
                },
            ))
        })?;
        let changes = reader.list(limits::CHANGES, Reader::change)?;
        let site = (!reader.0.is_empty()).then(|| reader.site()).transpose()?;
        // Out of order, each change would replay all the others.
        let order = |change: &Change| (change.start, change.hash());
        if !reader.finish(changes.is_sorted_by_key(order))? {
            return Err(damaged());
        }
        let mut weather = Timeline::resume(horizon, &past)?;
        changes.iter().try_for_each(|change| weather.apply(change))?;
        let sea = Self { level: past[0].0.level, depth: past[0].0.depth, weather, site: None };
        match site {
            Some(site) => sea.with_site(&site, &mut |_| ()),
            None => Ok(sea),
        }
    }

    /// A hash of the sea with its weather and site. Peers whose hashes agree get the same bits.
    pub fn hash(&self) -> u64 {
        let mut bytes = self.record().0;
        bytes.extend(self.site().into_iter().flat_map(|site| site.id().to_le_bytes()));
        hash(&bytes)
    }
}

impl Change {
    fn record(&self) -> Writer {
        let mut writer = Writer::new(CHANGE);
        writer.change(&self.target, self.start, self.duration);
        writer
    }

    /// The change as a message: about 100 bytes for a spectrum, and 40 for each listed wave.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.record().finish()
    }

    /// Reads what [`Change::to_bytes`] wrote. Damaged bytes are an error.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::new(bytes, CHANGE, "are not a change of weather")?;
        let change = reader.change()?;
        reader.finish(change)
    }

    pub(crate) fn hash(&self) -> u64 {
        hash(&self.record().0)
    }
}
