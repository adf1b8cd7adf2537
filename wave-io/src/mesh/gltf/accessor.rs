//! Reads accessors of any component type, dense or sparse, as `f64`, which holds them all exactly.

use super::buffers::Buffers;
use super::invalid;
use super::schema::{Accessor, Sparse};
use crate::Error;
use std::ops::RangeInclusive;
use wave_core::limits::TRIANGLES;

/// How an accessor's numbers are stored.
#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

/// The type of an accessor's elements.
#[derive(Clone, Copy)]
pub(super) struct Format {
    component: Component,
    /// Components to an element.
    width: usize,
    /// Whether integers stand for the range from 0 or −1 to 1.
    normalised: bool,
}

impl Format {
    /// `None` if glTF has no such component type.
    pub fn new(component_type: u32, width: usize, normalised: bool) -> Option<Self> {
        let component = match component_type {
            5120 => Component::I8,
            5121 => Component::U8,
            5122 => Component::I16,
            5123 => Component::U16,
            5125 => Component::U32,
            5126 => Component::F32,
            _ => return None,
        };
        Some(Self { component, width, normalised })
    }

    fn of(accessor: &Accessor) -> Option<Self> {
        let shapes = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
        let (_, width) = shapes.into_iter().find(|(name, _)| *name == accessor.shape)?;
        Self::new(accessor.component_type, width, accessor.normalized)
    }

    fn is_index(self) -> bool {
        matches!(self.component, Component::U8 | Component::U16 | Component::U32) && self.width == 1
    }

    fn component_size(self) -> usize {
        match self.component {
            Component::I8 | Component::U8 => 1,
            Component::I16 | Component::U16 => 2,
            Component::U32 | Component::F32 => 4,
        }
    }

    pub fn element_size(self) -> usize {
        self.width * self.component_size()
    }

    /// Decodes the element at the start of `bytes`, or as much of it as `element` holds.
    fn decode(self, bytes: &[u8], element: &mut [f64]) {
        for (number, bytes) in element.iter_mut().zip(bytes.chunks(self.component_size())) {
            let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
            let (value, one): (f64, f64) = match self.component {
                Component::I8 => ((word as i8).into(), i8::MAX.into()),
                Component::U8 => (word.into(), u8::MAX.into()),
                Component::I16 => ((word as i16).into(), i16::MAX.into()),
                Component::U16 => (word.into(), u16::MAX.into()),
                Component::U32 => (word.into(), u32::MAX.into()),
                Component::F32 => (f32::from_bits(word).into(), 1.0),
            };
            *number = if self.normalised && one > 1.0 { (value / one).max(-1.0) } else { value };
        }
    }
}

/// What the reader of an accessor expects of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Index,
    /// Three or four components, of which the first three are read. Integers are normalised.
    Colour,
    /// Exactly this many components.
    Vector(usize),
}

impl Usage {
    /// How many numbers are read of each element.
    fn width(self) -> usize {
        match self {
            Self::Index => 1,
            Self::Colour => 3,
            Self::Vector(width) => width,
        }
    }

    /// The format to decode with, or `None` if `stored` does not suit this usage.
    pub fn accept(self, stored: Format) -> Option<Format> {
        let (widths, normalised): (RangeInclusive<_>, _) = match self {
            Self::Index if !stored.is_index() => return None,
            Self::Index => (1..=1, false),
            Self::Colour => (3..=4, true),
            Self::Vector(width) => (width..=width, stored.normalised),
        };
        widths.contains(&stored.width).then_some(Format { normalised, ..stored })
    }
}

/// Elements in memory, at a stride.
pub(super) struct Array<'a> {
    pub bytes: &'a [u8],
    pub format: Format,
    pub stride: usize,
}

impl Array<'_> {
    fn decode(&self, index: usize, element: &mut [f64]) {
        self.format.decode(&self.bytes[index * self.stride..], element);
    }

    /// The numbers of the first `count` elements, which must exist.
    pub fn read(&self, usage: Usage, count: usize) -> Vec<f64> {
        let mut numbers = vec![0.0; count * usage.width()];
        let elements = numbers.chunks_mut(usage.width()).enumerate();
        elements.for_each(|(index, element)| self.decode(index, element));
        numbers
    }
}

fn faulty(accessor: usize, fault: &str) -> Error {
    invalid(format_args!("accessor {accessor} {fault}"))
}

impl Buffers<'_> {
    /// The number of elements that an accessor declares, if that is within the limit.
    pub fn declared_count(&self, index: usize) -> Result<usize, Error> {
        let count = self.document.accessors.get("accessor", index)?.count;
        if count > 3 * TRIANGLES {
            return Err(faulty(index, &format!("is for a mesh of over {TRIANGLES} triangles")));
        }
        Ok(count)
    }

    /// All of an accessor whose count nothing else fixes, such as a primitive's positions.
    pub fn read_all(&self, index: usize, usage: Usage) -> Result<Vec<f64>, Error> {
        let count = self.declared_count(index)?;
        let accessor = self.document.accessors.get("accessor", index)?;
        // With no view it is zeros but for its sparse entries, and so no data bounds its count.
        if accessor.buffer_view.is_none() {
            accessor.sparse.iter().try_for_each(|s| self.view(s.values.buffer_view).map(drop))?;
            if count as u64 > self.loaded_bytes() {
                let fault = "has no buffer view, and more entries than the file has bytes";
                return Err(faulty(index, fault));
            }
        }
        self.read(index, usage, count)
    }

    /// The numbers of an accessor's first `count` elements.
    pub fn read(&self, index: usize, usage: Usage, count: usize) -> Result<Vec<f64>, Error> {
        let accessor = self.document.accessors.get("accessor", index)?;
        let format = Format::of(accessor).and_then(|format| usage.accept(format));
        let format = format.ok_or_else(|| faulty(index, "is of the wrong type"))?;
        if accessor.count < count {
            return Err(faulty(index, &format!("must have {count} entries")));
        }
        let mut numbers = match accessor.buffer_view {
            Some(view) => {
                self.array(index, (view, accessor.byte_offset), format, count)?.read(usage, count)
            }
            None => vec![0.0; count * usage.width()],
        };
        if let Some(sparse) = &accessor.sparse {
            self.substitute(index, sparse, format, &mut numbers, usage.width())?;
        }
        Ok(numbers)
    }

    /// Writes an accessor's sparse entries over `numbers`, which has `width` to an element.
    fn substitute(
        &self,
        index: usize,
        Sparse { count, indices, values }: &Sparse,
        format: Format,
        numbers: &mut [f64],
        width: usize,
    ) -> Result<(), Error> {
        let index_format = Format::new(indices.component_type, 1, false).filter(|f| f.is_index());
        let index_format = index_format.ok_or_else(|| faulty(index, "is of the wrong type"))?;
        // The indices ascend, so later entries are past the elements that were asked for.
        let count = (numbers.len() / width).min(*count);
        let indices =
            self.array(index, (indices.buffer_view, indices.byte_offset), index_format, count)?;
        let values = self.array(index, (values.buffer_view, values.byte_offset), format, count)?;
        for (entry, target) in indices.read(Usage::Index, count).into_iter().enumerate() {
            if let Some(element) = numbers.chunks_mut(width).nth(target as usize) {
                values.decode(entry, element);
            }
        }
        Ok(())
    }

    /// `count` elements from an offset in a buffer view, for the accessor numbered `accessor`.
    fn array(
        &self,
        accessor: usize,
        (view, offset): (usize, usize),
        format: Format,
        count: usize,
    ) -> Result<Array<'_>, Error> {
        let size = format.element_size();
        let stride = self.document.buffer_views.get("buffer view", view)?.byte_stride;
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(size);
        let length = match count.checked_sub(1) {
            Some(last) => last.saturating_mul(stride).saturating_add(size),
            None => 0,
        };
        match self.view(view)?.get(offset..).and_then(|rest| rest.get(..length)) {
            Some(bytes) if stride >= size => Ok(Array { bytes, format, stride }),
            _ => Err(faulty(accessor, "reaches past its buffer view")),
        }
    }
}
