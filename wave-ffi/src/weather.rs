//! Weather
//!
//! Changes give the same bits in whatever order and however late they arrive, and one that arrives
//! twice counts once. Other threads may use the sea meanwhile. A surface keeps the weather that it
//! was set with.

use crate::memory::{Out, need, read, read_slice, records, write_bytes};
use crate::sea::{wave_sea, wave_sea_desc};
use crate::status::{Failure, Result, guard, wave_status};
use wave_core::Change;

/// From `start`, the sea blends into other waves, wind, current and tide. It keeps its own physics, level,
/// depth, density, repeat and site, whatever the target's are.
/// Waves that keep their length, direction, speed and phase blend in place.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_change {
    /// Set by WAVE_CHANGE_INIT.
    pub size: usize,
    /// The waves to blend into. Give this or target_sea, and leave the other NULL.
    pub target: *const wave_sea_desc,
    /// A sea whose final waves to take, such as a preset.
    pub target_sea: *const wave_sea,
    /// In s.
    pub start: f64,
    /// From 0.01 s up.
    pub duration: f64,
}

records!(wave_change);

/// Adds a change to the sea's timeline. A slider may send one every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_change(
    sea: *mut wave_sea,
    change: *const wave_change,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller passes a sea, which is only ever shared, and a valid change.
        let (sea, change) = unsafe { read_change(sea.as_ref(), change)? };
        Ok(sea.edit(|sea| sea.apply(&change))?)
    })
}

/// Lists the bytes of a change as a message for the sea's peers: about 100 for a spectrum. It is
/// checked, but not applied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_encode_change(
    sea: Option<&wave_sea>,
    change: *const wave_change,
    bytes: *mut u8,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller passes a valid change.
        let (sea, change) = unsafe { read_change(sea, change)? };
        wave_core::Sea::clone(&sea.now()).apply(&change)?;
        // SAFETY: the caller has room for `capacity` bytes.
        unsafe { write_bytes(&change.to_bytes(), (bytes, capacity, count), "bytes") }
    })
}

/// Adds the change in such a message. Damaged bytes are an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_apply_message(
    sea: *mut wave_sea,
    bytes: *const u8,
    count: usize,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller passes a sea, which is only ever shared, and that many bytes.
        let (sea, bytes) =
            unsafe { (need(sea.as_ref(), "sea")?, read_slice(bytes, count, "bytes")?) };
        let change = Change::from_bytes(bytes)?;
        Ok(sea.edit(|sea| sea.apply(&change))?)
    })
}

/// Drops the weather before a time, to keep a long game's sea small. Later times keep their bits,
/// and earlier ones are refused from now on. The hash changes, so peers must make the same call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_forget_before(sea: *mut wave_sea, time: f64) -> wave_status {
    // SAFETY: the caller passes a sea, which is only ever shared.
    guard(|| Ok(need(unsafe { sea.as_ref() }, "sea")?.edit(|sea| sea.forget_before(time))?))
}

/// # Safety
/// `change` is null or a record whose targets are null or valid.
unsafe fn read_change(
    sea: Option<&wave_sea>,
    change: *const wave_change,
) -> Result<(&wave_sea, Change)> {
    // SAFETY: the caller's promise.
    let (sea, change) = (need(sea, "sea")?, unsafe { read(change, "change")? });
    // SAFETY: likewise.
    let mut target = match unsafe { change.target_sea.as_ref() } {
        Some(other) if change.target.is_null() => other.now().desc().clone(),
        Some(_) => return Err(Failure::value("target or target_sea must be NULL")),
        // SAFETY: likewise.
        None => unsafe { read(change.target, "target")?.to_core(sea.axes)? },
    };
    let own = sea.now();
    (target.physics, target.level, target.depth) = (own.physics(), own.level(), own.depth());
    (target.density, target.repeat) = (own.desc().density, own.desc().repeat);
    Ok((sea, Change::new(target, change.start, change.duration)))
}
