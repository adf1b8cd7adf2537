//! Waits for the GPU's answers, and reads them back.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use wave_core::shader;

use super::Batch;
use crate::{Error, loss, unless_lost};

/// On OpenGL even an endless wait times out after two seconds, which a busy GPU can exceed.
fn wait(device: &wgpu::Device) -> Result<(), Error> {
    const TRIES: usize = 30;
    let poll = || device.poll(wgpu::PollType::wait_indefinitely());
    let ended =
        (1..TRIES).map(|_| poll()).find(|result| !matches!(result, Err(wgpu::PollError::Timeout)));
    ended.unwrap_or_else(poll).map(drop).map_err(Error::readback)
}

pub fn cannot_wait() -> Error {
    Error::readback("it cannot be waited for here")
}

/// The answers to a recorded query, which may not have been read back yet.
#[derive(Debug)]
pub struct Pending {
    device: wgpu::Device,
    buffer: wgpu::Buffer,
    mapped: Receiver<Result<(), wgpu::BufferAsyncError>>,
    count: usize,
    rows: usize,
}

impl Pending {
    /// Maps `buffer`, which will hold the answers to `batch`, once `encoder` is submitted.
    pub(super) fn new(
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        buffer: wgpu::Buffer,
        batch: &Batch,
    ) -> Self {
        let (sender, mapped) = channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            // The `Pending` may have been dropped meanwhile.
            sender.send(result).ok();
        });
        let (count, rows) = (batch.count as usize, batch.rows as usize);
        Self { device: device.clone(), buffer, mapped, count, rows }
    }

    /// Gives each point's integers, padded with zeros, for the `read_` functions of
    /// [`wave_core::shader`]. It is `None` until the encoder has been submitted and the device has
    /// been polled past it, and an error once they have been taken or the device is lost.
    pub fn take(&self) -> Result<Option<Vec<shader::Words>>, Error> {
        loss::check(&self.device)?;
        match self.mapped.try_recv() {
            Err(TryRecvError::Empty) => return Ok(None),
            result => result.map_err(Error::readback)?.map_err(Error::readback)?,
        }
        let bytes = self.buffer.get_mapped_range(..).map_err(Error::readback)?;
        let answers = bytes.chunks_exact(16 * self.rows).take(self.count).map(|answer| {
            let mut words = shader::Words::default();
            bytemuck::bytes_of_mut(&mut words)[..answer.len()].copy_from_slice(answer);
            words
        });
        Ok(Some(answers.collect()))
    }

    /// Blocks until the answers have come. The encoder must have been submitted.
    pub(super) fn wait(&self) -> Result<Vec<shader::Words>, Error> {
        loop {
            unless_lost(&self.device, || wait(&self.device))??;
            match self.take()? {
                Some(answers) => return Ok(answers),
                None if cfg!(target_family = "wasm") => return Err(cannot_wait()),
                // Another thread that polls this device has taken the callback, and has yet to run it.
                None => std::thread::yield_now(),
            }
        }
    }
}
