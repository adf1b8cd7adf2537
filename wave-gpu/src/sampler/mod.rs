//! Answers a surface's queries on the GPU, with the CPU's bits.

mod compute;
mod vertex;

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use glam::{DVec2, DVec3};
use wave_core::{Sample, Surface, shader};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use crate::error::{Error, check};
use crate::{WaveTable, gpu};

/// The kind of shader that a [`Sampler`] runs the kernel in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SamplerStage {
    /// The quick way.
    Compute,
    /// As a renderer runs it. It needs no more than WebGL2 has.
    Vertex,
}

/// A function of the shader library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Query {
    /// As [`Surface::displacement`].
    Displacement,
    /// As [`Surface::height`].
    Height,
    /// As [`Surface::sample`].
    Sample,
    /// As [`Surface::sample_rest`].
    SampleRest,
}

impl Query {
    /// Rows of four integers in an answer.
    fn rows(self) -> u32 {
        match self {
            Self::Displacement | Self::Height => 1,
            Self::Sample | Self::SampleRest => 3,
        }
    }

    /// The library, and `answer`: the query at a point whose z is the cutoff.
    fn wgsl(self, filtered: bool) -> String {
        let (suffix, cutoff) = if filtered { ("_filtered", ", point.z") } else { ("", "") };
        let whole = "vec4(a.offset, a.normal.x), vec4(a.normal.yz, a.velocity.xy), \
                     vec4(a.velocity.z, a.crest, a.folded, a.residual)";
        let (function, rows) = match self {
            Self::Displacement => ("displacement", "vec4(a, 0), vec4(0), vec4(0)"),
            Self::Height => ("height", "vec4(a, 0, 0, 0), vec4(0), vec4(0)"),
            Self::Sample => ("sample", whole),
            Self::SampleRest => ("sample_rest", whole),
        };
        format!(
            "{}const ROWS = {}u;
fn answer(point: vec4<i32>) -> array<vec4<i32>, 3> {{
    let a = trochoid_{function}{suffix}(point.xy{cutoff});
    return array<vec4<i32>, 3>({rows});
}}
",
            WaveTable::wgsl(0, 0),
            self.rows()
        )
    }
}

enum Kernel {
    Compute(wgpu::ComputePipeline),
    Vertex(wgpu::RenderPipeline),
}

/// One batch, for a stage to record.
struct Work<'a> {
    device: &'a wgpu::Device,
    layout: &'a wgpu::BindGroupLayout,
    table: &'a WaveTable,
    points: &'a wgpu::Buffer,
    count: u32,
    rows: u32,
}

/// Samples surfaces in batches on the caller's device. Each query compiles when it is first used.
pub struct Sampler {
    device: wgpu::Device,
    queue: wgpu::Queue,
    stage: SamplerStage,
    layout: wgpu::BindGroupLayout,
    kernels: HashMap<(Query, bool), Kernel>,
}

impl Sampler {
    /// The most points in one [`Sampler::record`]. The other methods take any number.
    pub const BATCH: usize = 1 << 18;

    /// Refuses [`SamplerStage::Compute`] on a device that has no compute shaders, and whatever
    /// [`check_adapter`](crate::check_adapter) refuses.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        stage: SamplerStage,
    ) -> Result<Self, Error> {
        crate::check_adapter(&device.adapter_info())?;
        let layout = match stage {
            SamplerStage::Compute => compute::layout(device)?,
            SamplerStage::Vertex => {
                gpu::layout_for(device, wgpu::ShaderStages::VERTEX, &[gpu::UNIFORM; 2])
            }
        };
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            stage,
            layout,
            kernels: HashMap::new(),
        })
    }

    /// [`Surface::displacement_into`] on the GPU. It submits its work and waits.
    pub fn displacement_into(
        &mut self,
        surface: &Surface,
        rest: &[DVec2],
        out: &mut [DVec3],
    ) -> Result<(), Error> {
        self.run(Query::Displacement, surface, rest, out, |_, [x, y, z, ..]| {
            shader::read_displacement([x, y, z])
        })
    }

    /// [`Surface::height_into`] on the GPU. It submits its work and waits.
    pub fn height_into(
        &mut self,
        surface: &Surface,
        points: &[DVec2],
        out: &mut [f64],
    ) -> Result<(), Error> {
        self.run(Query::Height, surface, points, out, |_, words| {
            shader::read_height(surface, words[0])
        })
    }

    /// [`Surface::sample_into`] on the GPU. It submits its work and waits.
    pub fn sample_into(
        &mut self,
        surface: &Surface,
        points: &[DVec2],
        out: &mut [Sample],
    ) -> Result<(), Error> {
        self.run(Query::Sample, surface, points, out, |point, words| {
            shader::read_sample(surface, point, words)
        })
    }

    /// [`Surface::sample_rest_into`] on the GPU. It submits its work and waits.
    pub fn sample_rest_into(
        &mut self,
        surface: &Surface,
        rest: &[DVec2],
        out: &mut [Sample],
    ) -> Result<(), Error> {
        self.run(Query::SampleRest, surface, rest, out, |rest, words| {
            shader::read_sample_rest(surface, rest, words)
        })
    }

    /// Records a query of 1 to [`Sampler::BATCH`] points, for those who cannot wait or who submit
    /// their own work.
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        query: Query,
        surface: &Surface,
        points: &[DVec2],
    ) -> Result<Pending, Error> {
        check("points", points.len(), 1..=Self::BATCH, "in number")?;
        wave_core::check_points(points)?;
        let (device, layout, cutoff) = (&self.device, &self.layout, shader::cutoff(surface));

        let table = WaveTable::new(device);
        table.write(&self.queue, surface);
        let words: Vec<_> = points
            .iter()
            .map(|&point| shader::position(point))
            .map(|[x, z]| [x, z, cutoff, 0])
            .collect();
        let is_compute = self.stage == SamplerStage::Compute;
        let points = &device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("points"),
            contents: bytemuck::cast_slice(&words),
            usage: if is_compute { BufferUsages::STORAGE } else { BufferUsages::VERTEX },
        });

        let kernel = self.kernels.entry((query, cutoff > 0)).or_insert_with(|| {
            let wgsl = query.wgsl(cutoff > 0);
            if is_compute {
                Kernel::Compute(compute::pipeline(device, layout, wgsl))
            } else {
                Kernel::Vertex(vertex::pipeline(device, layout, wgsl))
            }
        });
        let work = Work {
            device,
            layout,
            table: &table,
            points,
            count: words.len() as u32,
            rows: query.rows(),
        };
        let buffer = match kernel {
            Kernel::Compute(pipeline) => compute::record(encoder, pipeline, &work),
            Kernel::Vertex(pipeline) => vertex::record(encoder, pipeline, &work),
        };

        let (sender, mapped) = channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            // Nobody listens if the answers were dropped meanwhile.
            sender.send(result).ok();
        });
        Ok(Pending { buffer, mapped, count: words.len(), rows: query.rows() as usize })
    }

    fn run<T>(
        &mut self,
        query: Query,
        surface: &Surface,
        points: &[DVec2],
        out: &mut [T],
        read: impl Fn(DVec2, shader::Words) -> T,
    ) -> Result<(), Error> {
        check("out", out.len(), points.len()..=points.len(), "entries, one for each point")?;
        wave_core::check_points(points)?;
        for (points, out) in points.chunks(Self::BATCH).zip(out.chunks_mut(Self::BATCH)) {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let pending = self.record(&mut encoder, query, surface, points)?;
            self.queue.submit([encoder.finish()]);
            wait(&self.device)?;
            let answers = pending.take()?.ok_or_else(|| failed("it cannot be waited for here"))?;
            for ((out, &point), words) in out.iter_mut().zip(points).zip(answers) {
                *out = read(point, words);
            }
        }
        Ok(())
    }
}

/// On OpenGL even an endless wait times out after two seconds, which a busy GPU can exceed.
fn wait(device: &wgpu::Device) -> Result<(), Error> {
    const TRIES: usize = 30;
    let poll = || device.poll(wgpu::PollType::wait_indefinitely());
    let ended =
        (1..TRIES).map(|_| poll()).find(|result| !matches!(result, Err(wgpu::PollError::Timeout)));
    ended.unwrap_or_else(poll).map(drop).map_err(failed)
}

fn failed(why: impl std::fmt::Display) -> Error {
    Error::new("device", format!("gave no answers: {why}"))
}

/// Answers that are on their way from the GPU.
#[derive(Debug)]
pub struct Pending {
    buffer: wgpu::Buffer,
    mapped: Receiver<Result<(), wgpu::BufferAsyncError>>,
    count: usize,
    rows: usize,
}

impl Pending {
    /// Gives each point's integers, padded with zeros, for the `read_` functions of
    /// [`wave_core::shader`]. It is `None` until the encoder has been submitted and the device has
    /// been polled past it, and an error once they have been taken.
    pub fn take(&self) -> Result<Option<Vec<shader::Words>>, Error> {
        match self.mapped.try_recv() {
            Err(TryRecvError::Empty) => return Ok(None),
            result => result.map_err(failed)?.map_err(failed)?,
        }
        let bytes = self.buffer.get_mapped_range(..).map_err(failed)?;
        let answers = bytes.chunks_exact(16 * self.rows).take(self.count).map(|answer| {
            let mut words = shader::Words::default();
            bytemuck::bytes_of_mut(&mut words)[..answer.len()].copy_from_slice(answer);
            words
        });
        Ok(Some(answers.collect()))
    }
}
