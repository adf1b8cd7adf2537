//! GPU timestamps round each pass, read back without waiting.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use wgpu::BufferUsages;

use crate::{Error, buffer};

/// Passes beyond this many in a frame are not timed.
const MAX_PASSES: u32 = 256;

/// Times passes on the GPU by name.
#[derive(Debug)]
pub struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    nanoseconds_per_tick: f64,
    passes: Vec<&'static str>,
    /// Present while a frame's timestamps are being read back. Frames drawn meanwhile are not timed.
    in_flight: Option<Receiver<bool>>,
    latest: Vec<(&'static str, Duration)>,
}

impl Timer {
    /// Makes a timer. The device needs [`wgpu::Features::TIMESTAMP_QUERY`].
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, Error> {
        if !device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return Err(Error::unsupported(
                "timing",
                "needs a device with the TIMESTAMP_QUERY feature",
            ));
        }
        let size = u64::from(2 * MAX_PASSES * wgpu::QUERY_SIZE);
        Ok(Self {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("timer"),
                ty: wgpu::QueryType::Timestamp,
                count: 2 * MAX_PASSES,
            }),
            resolved: buffer(device, size, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: buffer(device, size, BufferUsages::MAP_READ | BufferUsages::COPY_DST),
            nanoseconds_per_tick: queue.get_timestamp_period().into(),
            passes: Vec::new(),
            in_flight: None,
            latest: Vec::new(),
        })
    }

    /// The timestamp writes for the next pass. Passes of one name are added together.
    pub fn stamps(&mut self, name: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let index = self.passes.len() as u32;
        if self.in_flight.is_some() || index == MAX_PASSES {
            return None;
        }
        self.passes.push(name);
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(2 * index),
            end_of_pass_write_index: Some(2 * index + 1),
        })
    }

    /// Records the readback of this frame's timestamps. Later frames are not timed until they are
    /// collected.
    pub fn end_frame(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.in_flight.is_some() {
            return;
        }
        encoder.resolve_query_set(
            &self.queries,
            0..2 * self.passes.len() as u32,
            &self.resolved,
            0,
        );
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        let (sender, receiver) = channel();
        encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |result| {
            // The timer may have been dropped meanwhile.
            sender.send(result.is_ok()).ok();
        });
        self.in_flight = Some(receiver);
    }

    /// Reads any timestamps that have arrived, and returns the newest time of each pass.
    pub fn collect(&mut self) -> &[(&'static str, Duration)] {
        match self.in_flight.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return &self.latest,
            Some(Ok(true)) => self.read(),
            Some(_) => {}
        }
        self.in_flight = None;
        self.passes.clear();
        &self.latest
    }

    fn read(&mut self) {
        if let Ok(bytes) = self.readable.get_mapped_range(..) {
            self.latest.clear();
            for (&name, pair) in self.passes.iter().zip(bytes.chunks_exact(16)) {
                let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(pair);
                let nanoseconds = end.saturating_sub(start) as f64 * self.nanoseconds_per_tick;
                let time = Duration::from_nanos(nanoseconds as u64);
                match self.latest.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, total)) => *total += time,
                    None => self.latest.push((name, time)),
                }
            }
        }
        self.readable.unmap();
    }
}
