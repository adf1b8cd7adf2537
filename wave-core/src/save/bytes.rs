//! The numbers, flags and lists that records are made of. All are little-endian.

use crate::waves::random::mix;
use crate::{Error, ErrorKind, Physics};
use alloc::vec::Vec;

/// FNV-1a, then mixed. It finds accidents, not forgeries.
pub(super) fn hash(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    mix(bytes.iter().fold(0xCBF2_9CE4_8422_2325, step))
}

pub(super) fn damaged() -> Error {
    Error::new("bytes", "are damaged or cut short").with_kind(ErrorKind::Damaged)
}

pub(super) struct Writer {
    pub bytes: Vec<u8>,
    /// The physics of what is written, which chooses the version of the record.
    pub physics: Physics,
}

impl Writer {
    pub fn new(physics: Physics) -> Self {
        Self { bytes: Vec::new(), physics }
    }

    pub fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub fn flag(&mut self, flag: bool) {
        self.bytes.push(flag.into());
    }

    pub fn count(&mut self, count: usize) {
        self.raw(&u32::try_from(count).unwrap_or(u32::MAX).to_le_bytes());
    }

    pub fn numbers(&mut self, numbers: &[f64]) {
        self.bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }

    pub fn optional(&mut self, number: Option<f64>) {
        self.flag(number.is_some());
        self.numbers(number.as_slice());
    }
}

pub(super) struct Reader<'a> {
    /// What has not been read yet.
    pub bytes: &'a [u8],
    /// The physics of the record.
    pub physics: Physics,
}

impl<'a> Reader<'a> {
    /// Reads a value that must take all the bytes that are left.
    pub fn all<T>(mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let value = read(&mut self)?;
        if self.bytes.is_empty() { Ok(value) } else { Err(damaged()) }
    }

    pub fn raw(&mut self, length: usize) -> Result<&'a [u8], Error> {
        self.bytes.split_off(..length).ok_or_else(damaged)
    }

    pub fn take<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (taken, rest) = self.bytes.split_first_chunk().ok_or_else(damaged)?;
        self.bytes = rest;
        Ok(*taken)
    }

    pub fn flag(&mut self) -> Result<bool, Error> {
        match self.take()? {
            [flag @ (0 | 1)] => Ok(flag == 1),
            _ => Err(damaged()),
        }
    }

    pub fn count(&mut self) -> Result<usize, Error> {
        Ok(u32::from_le_bytes(self.take()?) as usize)
    }

    pub fn number(&mut self) -> Result<f64, Error> {
        self.take().map(f64::from_le_bytes)
    }

    pub fn numbers<const N: usize>(&mut self) -> Result<[f64; N], Error> {
        let mut numbers = [0.0; N];
        numbers.iter_mut().try_for_each(|slot| self.number().map(|number| *slot = number))?;
        Ok(numbers)
    }

    pub fn optional(&mut self) -> Result<Option<f64>, Error> {
        self.maybe(Self::number)
    }

    /// A flag, and then the item if the flag is set.
    pub fn maybe<T>(
        &mut self,
        item: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.flag()?.then(|| item(self)).transpose()
    }

    /// A count, and then the items. The list grows only as they are read, so a false count
    /// allocates nothing.
    pub fn list<T>(
        &mut self,
        most: usize,
        item: impl Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let count = self.count()?;
        if count > most {
            let rule = "hold a list that is longer than its limit";
            return Err(Error::new("bytes", rule).got(count as f64).with_kind(ErrorKind::Damaged));
        }
        (0..count).map(|_| item(self)).collect()
    }
}
