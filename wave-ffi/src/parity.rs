//! The parity kit
//!
//! Experimental. It proves that the shader library gives the CPU's bits on your GPU. Compile the test
//! shader once. For each case, upload its table, texels and points, run the shader once for each point,
//! and compare the words that it wrote. A library that was built with TROCHOID_SCENES off has no kit.

use crate::memory::{Out, create, need, read_slice, records, write_bytes, write_record};
use crate::shader::{DIALECTS, read_flags};
use crate::status::{Failure, choose, guard, wave_status};
use std::ffi::{c_char, c_void};
use std::ptr;
use wave_parity::{Error, GROUP_SIZE, Kind, ParityCase, TestShader};

/// A kind of case: steady open water.
pub const WAVE_PARITY_OPEN: u32 = 0;
/// Open water while its weather changes.
pub const WAVE_PARITY_WEATHER: u32 = 1;
/// One basin of a site. Its shader needs WAVE_SHADER_SITE.
pub const WAVE_PARITY_SITE: u32 = 2;
/// Wakes, splashes and placed waves, on open water or a site. Its shader needs both flags.
pub const WAVE_PARITY_DISTURBED: u32 = 3;
/// How many kinds this header has. Later releases may add more.
pub const WAVE_PARITY_KINDS: u32 = 4;

const _: () = assert!(WAVE_PARITY_KINDS as usize == Kind::ALL.len());

/// For wave_parity_shader: a whole shader, whose opening comment says what to bind.
pub const WAVE_PARITY_READY: u32 = 0;
/// Only the function trochoid_parity, which binds nothing. Put it after your own copy of the library.
pub const WAVE_PARITY_FUNCTION: u32 = 1;

/// A random surface, calls of each exact function on it, and their results. It never changes.
pub struct wave_parity_case(ParityCase);

/// A case's arrays, which last as long as the case.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_parity_data {
    /// Set by WAVE_PARITY_DATA_INIT.
    pub size: usize,
    /// As wave_surface_table lists it.
    pub table: *const i32,
    /// Its size.
    pub table_bytes: usize,
    /// As wave_sea_texels lists them. Open water has one texel, so that there is something to bind. Any
    /// disturbances follow, from the index that is the first texel's last word.
    pub texels: *const i32,
    /// Their size.
    pub texel_bytes: usize,
    /// Eight integers for each point: the two arguments of trochoid_parity.
    pub points: *const i32,
    /// Their size.
    pub point_bytes: usize,
    /// The 16 words that the shader must write for each point.
    pub expected: *const i32,
    /// Their size, and so that of the shader's output.
    pub word_bytes: usize,
    /// How many groups of 64 points there are. Dispatch a workgroup for each.
    pub group_count: u32,
}

records!(wave_parity_data);

/// Lists the text of the test shader, whose count includes its closing NUL. `dialect` and `flags` are
/// as in wave_shader_text. With both flags, one shader serves every case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_parity_shader(
    dialect: u32,
    flags: u32,
    part: u32,
    text: *mut c_char,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let shader = TestShader::new(choose("dialect", dialect, &DIALECTS)?);
        let [site, disturbances] = read_flags(flags)?;
        let shader = shader.site(site).disturbances(disturbances);
        let print = choose("part", part, &[TestShader::ready, TestShader::function])?;
        let printed = print(shader) + "\0";
        // SAFETY: the caller has room for `capacity` bytes.
        unsafe { write_bytes(printed.as_bytes(), (text.cast(), capacity, count), "text") }
    })
}

/// Makes the case of a kind and a seed. Python and the command give the same one.
#[unsafe(no_mangle)]
pub extern "C" fn wave_parity_create(
    kind: u32,
    seed: u64,
    parity: Out<*mut wave_parity_case>,
) -> wave_status {
    guard(|| {
        create(parity, "parity", || {
            let (_, kind) = choose("kind", kind, Kind::ALL)?;
            ParityCase::seeded(kind, seed).map(wave_parity_case).map_err(Failure::value)
        })
    })
}

/// What to upload for a case, and what to expect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_parity_read(
    parity: Option<&wave_parity_case>,
    data: *mut wave_parity_data,
) -> wave_status {
    fn array<T>(items: &[T]) -> (*const i32, usize) {
        (ptr::from_ref(items).cast(), size_of_val(items))
    }
    let read = || {
        let case = &need(parity, "parity")?.0;
        let ((table, table_bytes), (texels, texel_bytes)) =
            (array(case.table()), array(case.texels()));
        let ((points, point_bytes), (expected, word_bytes)) =
            (array(case.points()), array(case.expected()));
        Ok(wave_parity_data {
            size: 0,
            table,
            table_bytes,
            texels,
            texel_bytes,
            points,
            point_bytes,
            expected,
            word_bytes,
            group_count: (case.points().len() / GROUP_SIZE) as u32,
        })
    };
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(data, "data", read) })
}

/// Compares the shader's output, of word_bytes bytes at any alignment, with the expected words. If any
/// differs it returns WAVE_ERROR_PARITY, and wave_last_error names the first: its function, field and
/// position, and both values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_parity_compare(
    parity: Option<&wave_parity_case>,
    words: *const c_void,
    bytes: usize,
) -> wave_status {
    guard(|| {
        let case = &need(parity, "parity")?.0;
        // SAFETY: the caller passes that many bytes.
        let words = unsafe { read_slice(words.cast(), bytes, "words")? };
        case.compare(words).map_err(|error| match error {
            Error::Differs(_) => Failure::new(wave_status::WAVE_ERROR_PARITY, error),
            _ => Failure::value(error),
        })
    })
}

/// Destroys a case.
#[unsafe(no_mangle)]
pub extern "C" fn wave_parity_destroy(parity: Option<Box<wave_parity_case>>) {
    drop(parity);
}
