//! Reads files, but never more of one than its limit.

use crate::Error;
use crate::file_system::{self, File};
use std::io::Read;
use std::path::Path;

/// Refuses a `size` in bytes that is over `limit`.
pub(crate) fn check_size(size: u64, limit: u64) -> Result<(), Error> {
    if size > limit {
        return Err(Error::new(format_args!("the file must be at most {} MiB", limit >> 20)));
    }
    Ok(())
}

/// Opens a file, unless it is known to hold more than `limit` bytes.
pub(crate) fn open(path: &Path, limit: u64) -> Result<File, Error> {
    open_with_size(path, limit).map(|(file, _)| file)
}

/// As [`open`], with the file's size in bytes.
pub(crate) fn open_with_size(path: &Path, limit: u64) -> Result<(File, u64), Error> {
    let (file, size) = file_system::open(path).map_err(|e| Error::io("read", &e))?;
    check_size(size, limit).map(|()| (file, size))
}

/// Each line with its ending and the byte at which it starts. A CR LF ends two, the second blank.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.split_inclusive(['\n', '\r']);
    lines.scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
}

/// Reads all of a stream, whose size cannot be checked beforehand.
pub(crate) fn bytes(reader: impl Read, limit: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(|e| Error::io("read", &e))?;
    check_size(bytes.len() as u64, limit)?;
    Ok(bytes)
}

/// Gives a stream to `parse` as text: UTF-8, or what its byte-order mark says.
pub(crate) fn parse_stream<T>(
    reader: impl Read,
    limit: u64,
    parse: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    parse(&encoding_rs::UTF_8.decode(&bytes(reader, limit)?).0)
}

/// Gives a file's text to `parse`, and names the file in any error.
pub(crate) fn parse_file<T>(
    path: &Path,
    limit: u64,
    parse: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    open(path, limit).and_then(|file| parse_stream(file, limit, parse)).map_err(|e| e.in_file(path))
}
