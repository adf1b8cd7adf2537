//! Turns the loss of a device into an error.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::Error;

/// Runs `work`, and returns an error if the device is lost before or during it.
///
/// The error's kind is then [`ErrorKind::DeviceLost`](crate::ErrorKind::DeviceLost): open a new
/// device, and make all that was on the old one again.
///
/// Many of wgpu's own calls panic on a lost device, so put each whole frame inside this. Any other
/// panic passes through. The device's callbacks are left to the host, and a browser reports a loss
/// only through [`wgpu::Device::set_device_lost_callback`].
pub fn unless_lost<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T, Error> {
    check(device)?;
    let outcome = catch_unwind(AssertUnwindSafe(work));
    check(device)?;
    Ok(outcome.unwrap_or_else(|panic| resume_unwind(panic)))
}

/// wgpu has no query for this, but a lost device's new buffers cannot be mapped.
pub(crate) fn check(device: &wgpu::Device) -> Result<(), Error> {
    let probe = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("probe"),
        size: wgpu::MAP_ALIGNMENT,
        usage: wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_SRC,
        mapped_at_creation: true,
    });
    probe.get_mapped_range_mut(..).map_err(|_| Error::device_lost())?;
    probe.destroy();
    Ok(())
}
