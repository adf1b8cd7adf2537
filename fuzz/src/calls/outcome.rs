//! Makes a call, and checks its status and what it wrote.

use super::Arguments;
use std::ffi::CStr;
use std::fmt::Debug;
use std::mem::MaybeUninit;
use std::ptr;
use trochoid::status::{wave_last_error, wave_status};

pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// Whether a call succeeded. If not, it must be the caller's fault, and say why.
#[track_caller]
pub fn ok(status: wave_status) -> bool {
    // SAFETY: the library always has a C string there.
    let message = unsafe { CStr::from_ptr(wave_last_error()) }.to_str().unwrap();
    assert_ne!(status, wave_status::WAVE_ERROR_INTERNAL, "{message}");
    assert!(status == wave_status::WAVE_OK || !message.is_empty());
    status == wave_status::WAVE_OK
}

/// The output of `call`, if it succeeds. A success must write no NaN, and a failure nothing.
#[track_caller]
pub fn checked_output<T: Debug>(mut out: T, call: impl FnOnce(&mut T) -> wave_status) -> Option<T> {
    let before = format!("{out:?}");
    let (succeeded, after) = (ok(call(&mut out)), format!("{out:?}"));
    assert!(if succeeded { !after.contains("NaN") } else { after == before }, "{after}");
    succeeded.then_some(out)
}

/// The same for an output of fixed size.
#[track_caller]
pub fn checked_value<T: Debug + Copy>(
    blank: T,
    call: impl FnOnce(Out<T>) -> wave_status,
) -> Option<T> {
    checked_output(blank, |out| {
        // SAFETY: the two types are laid out alike, and the library writes only whole values.
        call(unsafe { ptr::from_mut(out).cast::<MaybeUninit<T>>().as_mut() })
    })
}

#[track_caller]
pub fn handle<T>(call: impl FnOnce(Out<*mut T>) -> wave_status) -> Option<*mut T> {
    checked_value(ptr::null_mut(), call).inspect(|handle| assert!(!handle.is_null()))
}

/// Asks for a list's length and then for the list, which must fit exactly or not be written.
#[track_caller]
pub fn list<T: Debug + Copy>(
    args: &mut Arguments,
    blank: T,
    mut call: impl FnMut(*mut T, usize, Out<usize>) -> wave_status,
) -> Option<Vec<T>> {
    let length = checked_value(0, |count| call(ptr::null_mut(), 0, count))?;
    let capacity = length.saturating_sub(args.rarely().into());
    let mut count = MaybeUninit::uninit();
    let items = checked_output(vec![blank; capacity + 1], |items| {
        call(items.as_mut_ptr(), capacity, Some(&mut count))
    });
    assert_eq!(items.is_some(), capacity == length);
    let mut items = items?;
    assert_eq!(format!("{:?}", items.pop().unwrap()), format!("{blank:?}"));
    Some(items)
}
