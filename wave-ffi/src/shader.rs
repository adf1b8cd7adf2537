//! Shaders
//!
//! The shader library is the kernel that the CPU runs, printed as text. It binds nothing: you define
//! trochoid_row(block, row), which returns a row of the wave table, and upload the table each frame.

use crate::batch;
use crate::geometry::{read_axes, wave_axes, wave_vec2};
use crate::memory::{Out, OutArray, need, read_slice, records, write_bytes, write_record};
use crate::query::{query_point, wave_sample};
use crate::sea::wave_sea;
use crate::status::{Failure, choose, guard, wave_status};
use crate::surface::{borrow_surface, wave_surface};
use std::ffi::c_char;
use wave_core::shader::{self, Dialect, Library, Part, Table, Words};

/// For wave_shader_text: WebGPU's language.
pub const WAVE_WGSL: u32 = 0;
/// GLSL 3.30 and GLSL ES 3.00, and later. Put your #version line before it.
pub const WAVE_GLSL: u32 = 1;
/// Direct3D's.
pub const WAVE_HLSL: u32 = 2;
/// Metal's.
pub const WAVE_MSL: u32 = 3;
/// Godot 4's.
pub const WAVE_GODOT: u32 = 4;

/// For its flags: add the functions for seas with a site. They also need trochoid_texel(index).
pub const WAVE_SHADER_SITE: u32 = 1;
/// Add the functions with wakes, splashes and placed waves. They also need trochoid_disturbance_texel(index).
/// Experimental.
pub const WAVE_SHADER_DISTURBANCES: u32 = 2;
/// Leave coasts out of a site's functions, which suits sites of physics 1 and sites with no bed.
/// Experimental.
pub const WAVE_SHADER_NO_COASTS: u32 = 4;

/// For wave_shader_part: the whole library.
pub const WAVE_SHADER_PART_ALL: u32 = 0;
/// Its structs alone.
pub const WAVE_SHADER_PART_TYPES: u32 = 1;
/// The rest, which must come after those structs.
pub const WAVE_SHADER_PART_FUNCTIONS: u32 = 2;

/// Rows in each of the wave table's two blocks. A row is four int32_t, so a block is 16 KiB.
pub const WAVE_TABLE_ROWS: usize = 1024;

/// In the order of their constants.
pub(crate) const DIALECTS: [Dialect; 5] =
    [Dialect::Wgsl, Dialect::Glsl, Dialect::Hlsl, Dialect::Msl, Dialect::Godot];

/// The words in a sample of open water.
const OPEN_WORDS: usize = 12;

const _: () = assert!(WAVE_TABLE_ROWS == shader::ROWS);

/// What a shader needs to sample near a point, such as the camera, however far out that is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_anchor {
    /// Set by WAVE_ANCHOR_INIT.
    pub size: usize,
    /// The point on the shader's grid. Pass it to trochoid_vertex, with an offset from the point.
    pub position: [i32; 2],
    /// The point on the site's maps, for trochoid_site_vertex.
    pub place: [i32; 2],
    /// The height that the shader's offsets are measured from, in units.
    pub level: f64,
    /// The surface's filter, as the functions that end in _filtered take it.
    pub cutoff: i32,
}

records!(wave_anchor);

/// Lists the text of the shader library, whose count includes its closing NUL. It is the same for
/// every sea, so weather needs no recompile. Its opening comment says what to call. Its floats are in
/// your axes, and its integers are the same for every host.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_shader_text(
    dialect: u32,
    flags: u32,
    axes: Option<&wave_axes>,
    text: *mut c_char,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    // SAFETY: the caller has room for `capacity` bytes.
    unsafe { wave_shader_part(dialect, flags, WAVE_SHADER_PART_ALL, axes, text, capacity, count) }
}

/// As wave_shader_text, for one part of the library. An Unreal material puts the functions inside a
/// struct, where FXC allows no other struct to be defined.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_shader_part(
    dialect: u32,
    flags: u32,
    part: u32,
    axes: Option<&wave_axes>,
    text: *mut c_char,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let part = choose("part", part, &[Part::All, Part::Types, Part::Functions])?;
        let library = Library::new(choose("dialect", dialect, &DIALECTS)?).axes(read_axes(axes)?);
        let library = library.coasts(flags & WAVE_SHADER_NO_COASTS == 0);
        let [site, disturbances] = read_flags(flags & !WAVE_SHADER_NO_COASTS)?;
        let printed = library.site(site).disturbances(disturbances).part(part).text() + "\0";
        // SAFETY: the caller has room for `capacity` bytes.
        unsafe { write_bytes(printed.as_bytes(), (text.cast(), capacity, count), "text") }
    })
}

/// Lists the wave table, 2 * WAVE_TABLE_ROWS * 4 words: trochoid_row(block, row) must return the four
/// at words[4 * (block * WAVE_TABLE_ROWS + row)]. That is an array of ivec4 in std140, or a texture
/// of RGBA32I. What the words mean belongs to the text of the same release, so upload them whole.
/// It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_table(
    surface: Option<&wave_surface>,
    words: *mut i32,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let (surface, _) = borrow_surface(surface)?;
        // SAFETY: the caller has room for `capacity` words.
        let out = unsafe { OutArray::plain(words, capacity, 0, "words")? };
        // A whole table would not fit on a fiber's stack, so it is built in the caller's array.
        out.list((0..2 * WAVE_TABLE_ROWS * 4).map(|_| 0), count)?;
        Table::write_words(surface, |index, word| out.put(index, [word]));
        Ok(())
    })
}

/// Lists the words of a site's maps: trochoid_texel(index) must return the four at words[4 * index].
/// Upload them once, as a buffer or an RGBA32I texture of any width, with no filtering. They hold a
/// profile of shore waves, one or two texels for each node, the noise and the coast; what they mean
/// belongs to the text of the same release. A sea with no site has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_texels(
    sea: Option<&wave_sea>,
    words: *mut i32,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let now = need(sea, "sea")?.now();
        let all = now.site().map_or(&[][..], shader::texels).as_flattened().iter().copied();
        // SAFETY: the caller has room for `capacity` words.
        unsafe { OutArray::plain(words, capacity, 0, "words")? }.list(all, count)
    })
}

/// Lists the words of a surface's disturbances: trochoid_disturbance_texel(index) must return the four at
/// words[4 * index]. Upload them each frame, as the maps' are uploaded. There are always a few.
/// Experimental.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_disturbance_texels(
    surface: Option<&wave_surface>,
    words: *mut i32,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let all = shader::disturbance_texels(borrow_surface(surface)?.0).as_flattened();
        // SAFETY: the caller has room for `capacity` words.
        unsafe { OutArray::plain(words, capacity, 0, "words")? }.list(all.iter().copied(), count)
    })
}

/// The anchor at a point. Its integers are opaque, and the same in any axes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_anchor(
    surface: Option<&wave_surface>,
    point: wave_vec2,
    anchor: *mut wave_anchor,
) -> wave_status {
    let find = || {
        let (surface, axes) = borrow_surface(surface)?;
        let point = batch::point(point, axes, "point")?;
        Ok(wave_anchor {
            size: 0,
            position: shader::position(point),
            place: shader::place(surface, point),
            level: axes.outward().length(surface.level()),
            cutoff: shader::cutoff(surface),
        })
    };
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(anchor, "anchor", find) })
}

/// Reads what trochoid_sample (12 words) or trochoid_site_sample (16) returned for a world point: its
/// integers, in the order of its fields. The result has the bits that wave_surface_sample gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_read_sample(
    surface: Option<&wave_surface>,
    point: wave_vec2,
    words: *const i32,
    count: usize,
    sample: *mut wave_sample,
) -> wave_status {
    // SAFETY: the caller passes that many words, and a record.
    unsafe { read_back(surface, point, (words, count), sample, shader::read_sample) }
}

/// wave_surface_read_sample for a rest point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_read_sample_rest(
    surface: Option<&wave_surface>,
    rest: wave_vec2,
    words: *const i32,
    count: usize,
    sample: *mut wave_sample,
) -> wave_status {
    // SAFETY: the caller passes that many words, and a record.
    unsafe { read_back(surface, rest, (words, count), sample, shader::read_sample_rest) }
}

/// Whether the flags ask for sites, and for disturbances.
pub(crate) fn read_flags(flags: u32) -> crate::status::Result<[bool; 2]> {
    choose("flags", flags, &[[false, false], [true, false], [false, true], [true, true]])
}

/// # Safety
/// `words` is null or has `count` of them, and `sample` is null or a record.
unsafe fn read_back(
    surface: Option<&wave_surface>,
    point: wave_vec2,
    (words, count): (*const i32, usize),
    sample: *mut wave_sample,
    decode: fn(&wave_core::Surface<'_>, wave_core::glam::DVec2, Words) -> wave_core::Sample,
) -> wave_status {
    let read = || {
        let mut all = Words::default();
        let wanted =
            if borrow_surface(surface)?.0.sea().site().is_some() { all.len() } else { OPEN_WORDS };
        if count != wanted && count != all.len() {
            return Err(Failure::value(format_args!("count must be {wanted}, got {count}")));
        }
        // SAFETY: the caller's promise.
        all[..count].copy_from_slice(unsafe { read_slice(words, count, "words")? });
        query_point(surface, point, |surface, point| decode(surface, point, all), wave_sample::new)
    };
    // SAFETY: the caller's promise.
    guard(|| unsafe { write_record(sample, "sample", read) })
}
