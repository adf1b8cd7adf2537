//! Reads files, but never more of one than its limit.

use crate::Error;
use std::fs::File;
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
    let file = File::open(path).map_err(|e| Error::io("read", &e))?;
    check_size(file.metadata().map_err(|e| Error::io("read", &e))?.len(), limit)?;
    Ok(file)
}

/// All of a stream, which has no size to check beforehand.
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
