//! A glTF file's binary data: the GLB container, buffers and buffer views. Each is loaded when it
//! is first used, so that data which nothing needs can neither cost nor fail.

use super::invalid;
use super::schema::{BufferView, Document};
use crate::limits::MESH_BYTES;
use crate::mesh::linked::LinkedFiles;
use crate::{Error, input};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use draco_gltf::meshopt::{self, MeshoptFilter, MeshoptMode};
use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

type Bytes = Arc<Vec<u8>>;

/// The JSON and the binary chunk of a GLB file. Any other bytes are taken to be JSON.
pub(super) fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Error> {
    let Some(rest) = bytes.strip_prefix(b"glTF") else { return Ok((bytes, None)) };
    let cut_short = || invalid("it is shorter than its header says");
    let word = |bytes: &[u8], at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        Ok::<_, Error>(u32::from_le_bytes(*word) as usize)
    };
    match word(rest, 0)? {
        2 => {}
        version => return Err(super::wrong_version(version)),
    }
    if word(rest, 4)? > bytes.len() {
        return Err(cut_short());
    }
    let chunk = |start: usize| {
        let length = word(bytes, start)?;
        bytes.get(start + 8..).and_then(|rest| rest.get(..length)).ok_or_else(cut_short)
    };
    let json = chunk(12)?;
    let next = 20 + json.len();
    let has_binary = bytes.get(next + 4..next + 8) == Some(b"BIN\0");
    // Some writers pad the JSON with zeros in place of spaces.
    let end = json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    Ok((&json[..end], has_binary.then(|| chunk(next)).transpose()?))
}

/// The bytes of a `data:` URI, or `None` if it is not one.
pub(super) fn data_uri(uri: &str) -> Option<Result<Vec<u8>, Error>> {
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    let data = uri.strip_prefix("data:")?;
    let data = data.split_once(',').map_or(data, |(_, data)| data);
    Some(BASE64.decode(data).map_err(|cause| invalid(format_args!("a data URI: {cause}"))))
}

pub(super) struct Buffers<'a> {
    pub document: &'a Document,
    folder: &'a Path,
    /// A GLB's binary chunk, and the index of the buffer that stands for it.
    binary_chunk: Option<(&'a [u8], usize)>,
    files: RefCell<LinkedFiles>,
    loaded: Vec<OnceCell<Result<Bytes, Error>>>,
    /// For each buffer view.
    decompressed: Vec<OnceCell<Result<Bytes, Error>>>,
    loaded_bytes: Cell<u64>,
    decompressed_bytes: Cell<u64>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, binary_chunk: Option<&'a [u8]>, folder: &'a Path) -> Self {
        let buffers = &document.buffers;
        let has_no_uri = |&i: &usize| buffers.get("buffer", i).is_ok_and(|b| b.uri.is_none());
        Self {
            document,
            folder,
            binary_chunk: binary_chunk.zip((0..buffers.len()).find(has_no_uri)),
            files: RefCell::default(),
            loaded: vec![OnceCell::new(); buffers.len()],
            decompressed: vec![OnceCell::new(); document.buffer_views.len()],
            loaded_bytes: Cell::new(0),
            decompressed_bytes: Cell::new(0),
        }
    }

    /// The file that a URI names. Some writers do not escape it, so it is also tried as written.
    pub fn find_file(&self, uri: &str) -> Option<PathBuf> {
        let unescaped = urlencoding::decode_binary(uri.as_bytes());
        let names = [&*String::from_utf8_lossy(&unescaped), uri];
        names.into_iter().find_map(|name| self.files.borrow_mut().find(&[self.folder], name))
    }

    /// The size of the buffers that have been loaded so far.
    pub fn loaded_bytes(&self) -> u64 {
        self.loaded_bytes.get()
    }

    /// How many more bytes may be decompressed.
    pub fn decompression_allowance(&self) -> u64 {
        MESH_BYTES.saturating_sub(self.decompressed_bytes.get())
    }

    /// Counts decompressed bytes against the limit.
    pub fn count_decompressed(&self, bytes: u64) -> Result<(), Error> {
        if bytes > self.decompression_allowance() {
            let rule = "a model's compressed data must unpack to at most";
            return Err(Error::new(format_args!("{rule} {} MiB", MESH_BYTES >> 20)));
        }
        self.decompressed_bytes.update(|total| total + bytes);
        Ok(())
    }

    /// A buffer view's bytes.
    pub fn view(&self, index: usize) -> Result<&[u8], Error> {
        self.shared_view(index).map(|(buffer, range)| &buffer[range])
    }

    /// A buffer view, as its buffer and its part of that.
    pub fn shared_view(&self, index: usize) -> Result<(&Bytes, Range<usize>), Error> {
        let view = self.document.buffer_views.get("buffer view", index)?;
        let stream = view.extensions.as_ref().and_then(|extensions| extensions.meshopt.as_deref());
        // A compressed view's own buffer holds an uncompressed copy, or is a placeholder.
        match (self.stored(view, index), stream) {
            (Err(_), Some(stream)) => {
                let bytes = self.decompressed[index].get_or_init(|| self.decompress(stream, index));
                bytes.as_ref().map(|bytes| (bytes, 0..bytes.len())).map_err(Error::clone)
            }
            (stored, _) => stored,
        }
    }

    fn stored(&self, view: &BufferView, index: usize) -> Result<(&Bytes, Range<usize>), Error> {
        let uri = self.document.buffers.get("buffer", view.buffer)?.uri.as_deref();
        let buffer = self.loaded[view.buffer].get_or_init(|| self.load(view.buffer, uri));
        let buffer = buffer.as_ref().map_err(Error::clone)?;
        match view.byte_offset.checked_add(view.byte_length).filter(|&end| end <= buffer.len()) {
            Some(end) => Ok((buffer, view.byte_offset..end)),
            None => Err(invalid(format_args!("buffer view {index} reaches past its buffer"))),
        }
    }

    fn load(&self, index: usize, uri: Option<&str>) -> Result<Bytes, Error> {
        input::check_size(self.loaded_bytes(), MESH_BYTES)?;
        let bytes = match (uri, self.binary_chunk) {
            (Some(uri), _) => data_uri(uri).unwrap_or_else(|| self.read_file(uri))?,
            (None, Some((chunk, owner))) if owner == index => chunk.to_vec(),
            (None, _) => return Err(invalid("its binary chunk is missing")),
        };
        self.loaded_bytes.update(|total| total + bytes.len() as u64);
        input::check_size(self.loaded_bytes(), MESH_BYTES).map(|()| Arc::new(bytes))
    }

    fn read_file(&self, uri: &str) -> Result<Vec<u8>, Error> {
        let missing = || Error::io("read", &std::io::ErrorKind::NotFound.into());
        let bytes =
            self.find_file(uri).ok_or_else(missing).and_then(|path| crate::mesh::bytes(&path));
        bytes.map_err(|error| error.in_file(&self.folder.join(uri)).reason_for("buffer"))
    }

    fn decompress(&self, stream: &BufferView, index: usize) -> Result<Bytes, Error> {
        let corrupt = |cause| invalid(format_args!("buffer view {index}: {cause}"));
        let mode = MeshoptMode::from_name(stream.mode.as_deref().unwrap_or_default());
        let filter = MeshoptFilter::from_name(stream.filter.as_deref().unwrap_or("NONE"));
        let (mode, filter) = (mode.map_err(corrupt)?, filter.map_err(corrupt)?);
        let (count, stride) = (stream.count.unwrap_or(0), stream.byte_stride.unwrap_or(0));
        let (buffer, range) = self.stored(stream, index)?;
        self.count_decompressed((count as u64).saturating_mul(stride as u64))?;
        let mut bytes = vec![0; count * stride];
        meshopt::decode_buffer_view(&mut bytes, &buffer[range], mode, filter, count, stride)
            .map_err(corrupt)?;
        Ok(Arc::new(bytes))
    }
}
