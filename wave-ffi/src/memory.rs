//! Checked reads and writes of the caller's memory. Arrays of points are in `batch`.

use crate::status::wave_status::{WAVE_ERROR_BUFFER, WAVE_ERROR_SIZE};
use crate::status::{Failure, Result};
use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::{ptr, slice};

/// A struct that begins with its size, and may grow.
///
/// A new field must start at or after the struct's former size on every platform, never in its
/// padding, and its default must do what the library did without it.
///
/// # Safety
/// The type is `repr(C)`, its first field is a `usize`, and any bits are a value of it.
pub unsafe trait Record: Copy + Default {
    /// The defaults with the size, as the header's `_INIT` macro has them.
    fn init() -> Self {
        let mut record = Self::default();
        // SAFETY: the first field is a usize.
        unsafe { ptr::from_mut(&mut record).cast::<usize>().write(size_of::<Self>()) };
        record
    }
}

macro_rules! records {
    ($($name:ident),*) => {$(
        const _: () = assert!(std::mem::offset_of!($name, size) == 0);
        // SAFETY: the size is first, and the header's structs hold only numbers and raw pointers.
        unsafe impl $crate::Record for $name {}
    )*};
}
pub(crate) use records;

/// An output pointer to a number, a handle or a struct of fixed size.
pub(crate) type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// Refuses a null pointer by name.
pub(crate) fn need<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Failure::null(name))
}

/// Writes the result of `work`, which is not run if `out` is null.
pub(crate) fn write_output<T>(out: Out<T>, name: &str, work: impl FnOnce() -> Result<T>) -> Result {
    need(out, name)?.write(work()?);
    Ok(())
}

/// As [`write_output`], for a new handle.
pub(crate) fn create<T>(out: Out<*mut T>, name: &str, work: impl FnOnce() -> Result<T>) -> Result {
    write_output(out, name, || Ok(Box::into_raw(Box::new(work()?))))
}

/// The size that a caller's record has.
///
/// # Safety
/// `record` is null or points to a record.
unsafe fn size_of_record<T: Record>(record: *const T, name: &str) -> Result<usize> {
    if record.is_null() {
        return Err(Failure::null(name));
    }
    // SAFETY: a record of any release begins with its size.
    let size = unsafe { record.cast::<usize>().read_unaligned() };
    let rule = if size > size_of::<T>() {
        "is more than this library knows: it is not set, or the header is newer than the library"
    } else if size <= size_of::<usize>() || !size.is_multiple_of(align_of::<T>()) {
        "is not set: start from the struct's _INIT macro"
    } else {
        return Ok(size);
    };
    Err(Failure::new(WAVE_ERROR_SIZE, format_args!("{name}: size {size} {rule}")))
}

/// A caller's record, with defaults for the fields that its header lacked.
///
/// # Safety
/// `record` is null or points to as many bytes as its size says.
pub(crate) unsafe fn read<T: Record>(record: *const T, name: &str) -> Result<T> {
    let mut full = T::default();
    // SAFETY: the size is within both the caller's record and ours, and any bits are a value.
    unsafe {
        let size = size_of_record(record, name)?;
        ptr::copy_nonoverlapping(record.cast::<u8>(), ptr::from_mut(&mut full).cast(), size);
    }
    Ok(full)
}

/// As [`read`], but null is all defaults.
pub(crate) unsafe fn read_or_default<T: Record>(record: *const T, name: &str) -> Result<T> {
    // SAFETY: the caller's promise.
    if record.is_null() { Ok(T::default()) } else { unsafe { read(record, name) } }
}

/// Refuses a count before anything is read or allocated for it.
pub(crate) fn at_most(count: usize, most: usize, name: &str) -> Result {
    if count > most {
        return Err(Failure::value(format_args!("{name} must number at most {most}, got {count}")));
    }
    Ok(())
}

/// The records of a caller's array.
///
/// # Safety
/// While the iterator lives, `first` is null or points to `count` records of one size.
pub(crate) unsafe fn read_each<T: Record>(
    first: *const T,
    count: usize,
    name: &str,
) -> Result<impl Iterator<Item = Result<T>>> {
    // SAFETY: there is a first record.
    let stride = if count == 0 { 0 } else { unsafe { size_of_record(first, name)? } };
    Ok((0..count).map(move |index| {
        // SAFETY: the index is within the array, and the record's size is checked before it is read.
        unsafe {
            let record = first.byte_add(index * stride);
            let size = record.cast::<usize>().read_unaligned();
            if size != stride {
                let rule = format_args!("size must be {stride} in each, got {size}");
                return Err(Failure::new(WAVE_ERROR_SIZE, rule).within(name, index));
            }
            read(record, name)
        }
    }))
}

/// Converts each of at most `most` records. `names` are the array's and an item's.
///
/// # Safety
/// As [`read_each`].
pub(crate) unsafe fn read_all<T: Record, U>(
    (first, count): (*const T, usize),
    most: usize,
    names: [&str; 2],
    convert: impl Fn(T) -> Result<U>,
) -> Result<Vec<U>> {
    at_most(count, most, names[0])?;
    // SAFETY: the caller's promise.
    let records = unsafe { read_each(first, count, names[0])? }.enumerate();
    records.map(|(index, record)| convert(record?).map_err(|e| e.within(names[1], index))).collect()
}

/// A caller's array of numbers.
///
/// # Safety
/// For `'a`, `first` is null or points to `count` of them.
pub(crate) unsafe fn read_slice<'a, T>(
    first: *const T,
    count: usize,
    name: &str,
) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    at_most(count, isize::MAX as usize / size_of::<T>(), name)?;
    if first.is_null() {
        return Err(Failure::null(name));
    }
    if !first.is_aligned() {
        return Err(Failure::value(format_args!("{name} must be aligned for its type")));
    }
    // SAFETY: the caller's promise, and the checks above.
    Ok(unsafe { slice::from_raw_parts(first, count) })
}

/// # Safety
/// For `'a`, `text` is null or a C string.
pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    if text.is_null() {
        return Err(Failure::null(name));
    }
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|error| Failure::value(format_args!("{name} must be UTF-8: {error}")))
}

/// A stride in bytes, of which 0 means packed.
pub(crate) fn stride_of(stride: usize, size: usize, count: usize, name: &str) -> Result<usize> {
    let stride = if stride == 0 { size } else { stride };
    if stride < size {
        let rule = format_args!("the stride of {name} must be 0 or at least {size}, got {stride}");
        return Err(Failure::new(WAVE_ERROR_BUFFER, rule));
    }
    at_most(count, isize::MAX as usize / stride, name)?;
    Ok(stride)
}

/// A caller's array of outputs, which has been checked.
pub(crate) struct OutArray<T> {
    first: *mut u8,
    count: usize,
    stride: usize,
    /// The caller's size of an item, and whether an item begins with it.
    size: usize,
    sized: bool,
    item: PhantomData<T>,
}

impl<T: Copy> OutArray<T> {
    /// # Safety
    /// While the array lives, `first` is null or has room for `count` items, `stride` bytes apart.
    pub unsafe fn plain(first: *mut T, count: usize, stride: usize, name: &str) -> Result<Self> {
        if first.is_null() && count > 0 {
            return Err(Failure::null(name));
        }
        let (size, first) = (size_of::<T>(), first.cast());
        let stride = stride_of(stride, size, count, name)?;
        Ok(Self { first, count, stride, size, sized: false, item: PhantomData })
    }

    /// # Safety
    /// As [`plain`](Self::plain), for items of the size that the first has.
    pub unsafe fn records(first: *mut T, count: usize, stride: usize, name: &str) -> Result<Self>
    where
        T: Record,
    {
        // SAFETY: there is a first record.
        let size = if count == 0 { 1 } else { unsafe { size_of_record(first, name)? } };
        let stride = stride_of(stride, size, count, name)?;
        Ok(Self { first: first.cast(), count, stride, size, sized: true, item: PhantomData })
    }

    /// The first item, if the items are packed and aligned.
    pub fn packed(&self) -> Option<*mut T> {
        let first = self.first.cast::<T>();
        (self.count > 0 && self.stride == size_of::<T>() && first.is_aligned()).then_some(first)
    }

    /// Writes items from an index on.
    #[inline(always)]
    pub fn put(&self, start: usize, items: impl IntoIterator<Item = T>) {
        let &Self { first, count, stride, size, sized, .. } = self;
        // The usual case has a loop of its own, in which no item passes through the stack.
        macro_rules! write_each {
            ($bytes:expr) => {
                for (index, item) in (start..count).zip(items) {
                    // SAFETY: the index is in range, and the caller's item holds so many bytes.
                    unsafe {
                        let target = first.add(index * stride);
                        ptr::copy_nonoverlapping((&raw const item).cast(), target, $bytes);
                        if sized {
                            target.cast::<usize>().write_unaligned(size);
                        }
                    }
                }
            };
        }
        if size == size_of::<T>() { write_each!(size_of::<T>()) } else { write_each!(size) }
    }

    /// Writes the outputs of a function that ends in (items, capacity, count).
    pub fn list(&self, items: impl ExactSizeIterator<Item = T>, count: Out<usize>) -> Result {
        write_output(count, "count", || {
            let length = items.len();
            if length > self.count && !self.first.is_null() {
                let rule = format_args!("capacity must be at least {length}, got {}", self.count);
                return Err(Failure::new(WAVE_ERROR_BUFFER, rule));
            }
            self.put(0, items);
            Ok(length)
        })
    }
}

/// As [`write_output`], for a record.
///
/// # Safety
/// `out` is null or points to as many bytes as its size says.
pub(crate) unsafe fn write_record<T: Record>(
    out: *mut T,
    name: &str,
    work: impl FnOnce() -> Result<T>,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe { OutArray::records(out, 1, 0, name)? }.put(0, [work()?]);
    Ok(())
}

/// [`OutArray::list`] for bytes.
///
/// # Safety
/// `out` is null or has room for `capacity` bytes.
pub(crate) unsafe fn write_bytes(
    bytes: &[u8],
    (out, capacity, count): (*mut u8, usize, Out<usize>),
    name: &str,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe { OutArray::plain(out, capacity, 0, name)? }.list(bytes.iter().copied(), count)
}
