//! Errors, versions and special numbers

use crate::fenv::Environment;
use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use wave_core::axes::Conversion;

/// The ABI's version. It rises only when programs built against an older header would break.
pub const WAVE_ABI_VERSION: u32 = 1;

/// Stands for a number that is not given, or that does not exist. It is finite, so == tests for it
/// even under -ffast-math. As a depth it means deep water, and as a distance no limit.
pub const WAVE_UNSET: f64 = -1e300;

/// How a call ended. Later releases may add errors.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum wave_status {
    /// It succeeded.
    WAVE_OK = 0,
    /// A pointer that is needed is NULL.
    WAVE_ERROR_NULL = 1,
    /// A number is NaN or out of range, or text or bytes are malformed.
    WAVE_ERROR_VALUE = 2,
    /// A capacity or a stride is too small.
    WAVE_ERROR_BUFFER = 3,
    /// A struct's size is not set, or comes from a header that is newer than the library.
    WAVE_ERROR_SIZE = 4,
    /// A file cannot be read.
    WAVE_ERROR_FILE = 5,
    /// A fault in the library. Destroy the handles that the call could change.
    WAVE_ERROR_INTERNAL = 6,
    /// A call came out of order.
    WAVE_ERROR_ORDER = 7,
    /// A back end's graphics API lacks something that it needs, or has failed.
    WAVE_ERROR_GRAPHICS = 8,
    /// A shader's words are not the CPU's.
    WAVE_ERROR_PARITY = 9,
    /// No call returns it. It keeps the type 32 bits wide, with room for later errors.
    WAVE_STATUS_MAX_ENUM = 0x7FFF_FFFF,
}

/// The WAVE_ABI_VERSION of the library that is loaded. It must equal the header's.
#[unsafe(no_mangle)]
pub extern "C" fn wave_abi_version() -> u32 {
    WAVE_ABI_VERSION
}

/// The release, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn wave_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why this thread's latest failed call failed, in UTF-8: "wave 2: amplitude must be from 0 to 50 m,
/// got -1". Messages count items from 1 and give lengths in metres. The text lasts until the thread's next
/// failure, and is empty before its first.
#[unsafe(no_mangle)]
pub extern "C" fn wave_last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}

/// 1 if *number is plus or minus infinity, and otherwise 0, as for NULL. Deep open water has an infinite
/// depth and bed_height, which code built with -ffast-math or /fp:fast cannot test by itself:
/// use wave_is_infinite(&sample.depth). Such a compiler may assume that a double passed by value is finite.
#[unsafe(no_mangle)]
pub extern "C" fn wave_is_infinite(number: Option<&f64>) -> u32 {
    // Comparing floats could raise an exception. The read is volatile to keep this a test of integers.
    // SAFETY: a double has the size and the alignment of a u64.
    let bits =
        number.map_or(0, |number| unsafe { ptr::from_ref(number).cast::<u64>().read_volatile() });
    (bits << 1 == f64::INFINITY.to_bits() << 1).into()
}

const MESSAGE_BYTES: usize = 1024;

thread_local! {
    // With no destructor, a host may unload the library while its threads live on.
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure(wave_status, String);

impl Failure {
    #[cold]
    pub fn new(status: wave_status, message: impl Display) -> Self {
        Self(status, message.to_string())
    }

    pub fn value(message: impl Display) -> Self {
        Self::new(wave_status::WAVE_ERROR_VALUE, message)
    }

    pub fn null(name: &str) -> Self {
        Self::new(wave_status::WAVE_ERROR_NULL, format_args!("{name} must not be NULL"))
    }

    /// Prefixes the message with what the field belongs to.
    pub fn of(self, owner: impl Display) -> Self {
        Self::new(self.0, format_args!("{owner}: {}", self.1))
    }

    /// Prefixes the message with a list's item, counted from 1 as wave-core does.
    pub fn within(self, list: &str, index: usize) -> Self {
        self.of(format_args!("{list} {}", index + 1))
    }

    #[cold]
    fn report(self) -> wave_status {
        let text = &self.1.as_bytes()[..self.1.floor_char_boundary(MESSAGE_BYTES - 1)];
        let mut message = [0; MESSAGE_BYTES];
        message[..text.len()].copy_from_slice(text);
        MESSAGE.set(message);
        self.0
    }
}

impl From<wave_core::Error> for Failure {
    fn from(error: wave_core::Error) -> Self {
        Self::value(error)
    }
}

/// Runs the body of an exported function in the default floating-point environment, and turns its
/// error or panic into a status. All of a function's arithmetic must be inside `body`.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result) -> wave_status {
    let mut body = Some(body);
    guard_dyn(&mut || body.take().map_or(Ok(()), |body| body()))
}

/// Not generic, so that it is compiled once.
#[inline(never)]
fn guard_dyn(body: &mut dyn FnMut() -> Result) -> wave_status {
    Environment::with_default(&mut || match catch_unwind(AssertUnwindSafe(&mut *body)) {
        Ok(Ok(())) => wave_status::WAVE_OK,
        Ok(Err(failure)) => failure.report(),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            Failure::new(wave_status::WAVE_ERROR_INTERNAL, format_args!("internal error: {text}"))
                .report()
        }
    })
}

/// A number unless it is [`WAVE_UNSET`].
pub(crate) fn given(number: f64) -> Option<f64> {
    (number != WAVE_UNSET).then_some(number)
}

/// A density, or its default if a struct that was not started from its macro has left it at zero.
pub(crate) fn density_or(density: f64, default: f64) -> f64 {
    if density == 0.0 { default } else { density }
}

/// A host's length in metres, unless it is [`WAVE_UNSET`].
pub(crate) fn given_length(length: f64, to: Conversion) -> Option<f64> {
    given(length).map(|length| to.length(length))
}

/// The choice that a constant stands for. Constants count from 0.
pub(crate) fn choose<T: Copy>(name: &str, constant: u32, choices: &[T]) -> Result<T> {
    choices.get(constant as usize).copied().ok_or_else(|| {
        let last = choices.len() - 1;
        Failure::value(format_args!(
            "{name} must be one of its constants, 0 to {last}, got {constant}"
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message() -> String {
        let bytes = MESSAGE.get();
        std::ffi::CStr::from_bytes_until_nul(&bytes).unwrap().to_str().unwrap().into()
    }

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(
            guard(|| panic!("wave {}", std::hint::black_box(3))),
            wave_status::WAVE_ERROR_INTERNAL
        );
        assert_eq!(message(), "internal error: wave 3");
    }

    #[test]
    fn a_long_message_is_cut_between_letters() {
        guard(|| Err(Failure::value("é".repeat(600))));
        assert_eq!(message(), "é".repeat(511));
    }
}
