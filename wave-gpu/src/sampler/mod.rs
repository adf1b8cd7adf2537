//! Answers a surface's queries on the GPU, with the CPU's bits.

mod compute;
mod vertex;

use std::collections::{BTreeMap, HashMap};
use std::future::Ready;
use std::pin::pin;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::task::{Context, Poll, Waker};

use glam::{DVec2, DVec3};
use wave_core::site::Basin;
use wave_core::{Sample, Surface, shader};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use crate::error::{Error, check};
use crate::{SiteMaps, WaveTable, gpu};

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
    /// The number of the basin that a point lies in, as [`Site::basins`] counts them.
    ///
    /// [`Site::basins`]: wave_core::site::Site::basins
    Basin,
}

/// Which twin of a function a surface needs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Twin {
    Whole,
    Filtered,
    OnSite,
}

impl Query {
    /// Rows of four integers in an answer.
    fn rows(self, twin: Twin) -> u32 {
        match self {
            Self::Displacement | Self::Height | Self::Basin => 1,
            Self::Sample | Self::SampleRest => 3 + u32::from(twin == Twin::OnSite),
        }
    }

    /// The library, and `answer`: the query at a point whose z is the cutoff.
    fn wgsl(self, twin: Twin) -> String {
        let on_site = twin == Twin::OnSite;
        let whole = "vec4(a.offset, a.normal.x), vec4(a.normal.yz, a.velocity.xy), \
                     vec4(a.velocity.z, a.crest, a.folded, a.residual)";
        let whole =
            format!("{whole}{}", if on_site { ", vec4(a.bed, a.level, a.current)" } else { "" });
        let (function, rows) = match self {
            Self::Displacement => ("displacement", "vec4(a, 0)"),
            Self::Height if on_site => ("height", "vec4(a.height, a.bed, 0, 0)"),
            Self::Height | Self::Basin => ("height", "vec4(a, 0, 0, 0)"),
            Self::Sample => ("sample", whole.as_str()),
            Self::SampleRest => ("sample_rest", whole.as_str()),
        };
        let call = match (self, twin) {
            (Self::Basin, Twin::OnSite) => "trochoid_site_basin(place.xy)".into(),
            (Self::Basin, _) => "0".into(),
            (_, Twin::Whole) => format!("trochoid_{function}(point.xy)"),
            (_, Twin::Filtered) => format!("trochoid_{function}_filtered(point.xy, point.z)"),
            (_, Twin::OnSite) => format!("trochoid_site_{function}(point.xy, place.xy, point.z)"),
        };
        let library = match on_site {
            true => WaveTable::wgsl_with_site(0, 0) + &SiteMaps::wgsl(1, 0),
            false => WaveTable::wgsl(0, 0),
        };
        format!(
            "{library}const ROWS = {}u;
fn answer(point: vec4<i32>, place: vec4<i32>) -> array<vec4<i32>, ROWS> {{
    let a = {call};
    return array<vec4<i32>, ROWS>({rows});
}}
",
            self.rows(twin)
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
    maps: Option<&'a wgpu::BindGroup>,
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
    maps_layout: wgpu::BindGroupLayout,
    /// Those of the last site that was sampled.
    maps: Option<(SiteMaps, wgpu::BindGroup)>,
    kernels: HashMap<(Query, Twin), Kernel>,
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
        let vertex = wgpu::ShaderStages::VERTEX;
        let (layout, stages) = match stage {
            SamplerStage::Compute => (compute::layout(device)?, wgpu::ShaderStages::COMPUTE),
            SamplerStage::Vertex => (gpu::layout_for(device, vertex, &[gpu::UNIFORM; 2]), vertex),
        };
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            stage,
            layout,
            maps_layout: gpu::layout_for(device, stages, &[SiteMaps::BINDING]),
            maps: None,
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
        self.run(Query::Displacement, surface, rest, out, |own, _, [x, y, z, ..]| {
            shader::read_displacement([x, y, z]) + DVec3::Y * (own.level() - surface.level())
        })
    }

    /// [`Surface::height_into`] on the GPU. It submits its work and waits.
    pub fn height_into(
        &mut self,
        surface: &Surface,
        points: &[DVec2],
        out: &mut [f64],
    ) -> Result<(), Error> {
        self.run(Query::Height, surface, points, out, |own, _, [height, bed, ..]| {
            shader::read_height(own, [height, bed])
        })
    }

    /// [`Surface::sample_into`] on the GPU. It submits its work and waits.
    pub fn sample_into(
        &mut self,
        surface: &Surface,
        points: &[DVec2],
        out: &mut [Sample],
    ) -> Result<(), Error> {
        self.run(Query::Sample, surface, points, out, shader::read_sample)
    }

    /// [`Surface::sample_rest_into`] on the GPU. It submits its work and waits.
    pub fn sample_rest_into(
        &mut self,
        surface: &Surface,
        rest: &[DVec2],
        out: &mut [Sample],
    ) -> Result<(), Error> {
        self.run(Query::SampleRest, surface, rest, out, shader::read_sample_rest)
    }

    /// [`Sampler::sample_into`] for a browser, where nothing may wait. Until the answers come it
    /// awaits `pause`, which must let the browser run: a timer will do.
    pub async fn sample_async(
        &mut self,
        surface: &Surface<'_>,
        points: &[DVec2],
        out: &mut [Sample],
        pause: impl AsyncFn(),
    ) -> Result<(), Error> {
        let (query, read) = (Query::Sample, shader::read_sample);
        self.gather(query, surface, points, out, read, &Some(pause)).await
    }

    /// [`Sampler::sample_rest_into`] in the manner of [`Sampler::sample_async`].
    pub async fn sample_rest_async(
        &mut self,
        surface: &Surface<'_>,
        rest: &[DVec2],
        out: &mut [Sample],
        pause: impl AsyncFn(),
    ) -> Result<(), Error> {
        let (query, read) = (Query::SampleRest, shader::read_sample_rest);
        self.gather(query, surface, rest, out, read, &Some(pause)).await
    }

    /// Records a query of 1 to [`Sampler::BATCH`] points, for those who cannot wait or who submit
    /// their own work. A shader answers for one basin, so where there are several, choose one with
    /// [`Surface::within`].
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        query: Query,
        surface: &Surface,
        points: &[DVec2],
    ) -> Result<Pending, Error> {
        check("points", points.len(), 1..=Self::BATCH, "in number")?;
        wave_core::check_points(points)?;
        if surface.basin().is_none() && query != Query::Basin {
            return Err(Error::new("surface", "must be of one basin"));
        }
        let (device, layout, cutoff) = (&self.device, &self.layout, shader::cutoff(surface));
        let site = surface.sea().site();
        if let Some(site) =
            site.filter(|site| !self.maps.as_ref().is_some_and(|(maps, _)| maps.holds(site)))
        {
            let maps = SiteMaps::new(device, &self.queue, site)?;
            let group = gpu::bind(device, &self.maps_layout, [maps.binding()]);
            self.maps = Some((maps, group));
        }

        let table = WaveTable::new(device);
        table.write(&self.queue, surface);
        let words: Vec<_> = points
            .iter()
            .map(|&point| (shader::position(point), shader::place(surface, point)))
            .map(|([x, z], [place_x, place_z])| [x, z, cutoff, 0, place_x, place_z, 0, 0])
            .collect();
        let is_compute = self.stage == SamplerStage::Compute;
        let points = &device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("points"),
            contents: bytemuck::cast_slice(&words),
            usage: if is_compute { BufferUsages::STORAGE } else { BufferUsages::VERTEX },
        });

        let twin = match site {
            Some(_) => Twin::OnSite,
            None if cutoff > 0 => Twin::Filtered,
            None => Twin::Whole,
        };
        let kernel = self.kernels.entry((query, twin)).or_insert_with(|| {
            let (wgsl, layouts) = (query.wgsl(twin), [layout, &self.maps_layout]);
            let layouts = &layouts[..1 + usize::from(site.is_some())];
            if is_compute {
                Kernel::Compute(compute::pipeline(device, layouts, wgsl))
            } else {
                Kernel::Vertex(vertex::pipeline(device, layouts, wgsl))
            }
        });
        let work = Work {
            device,
            layout,
            table: &table,
            maps: site.and(self.maps.as_ref()).map(|(_, group)| group),
            points,
            count: words.len() as u32,
            rows: query.rows(twin),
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
        Ok(Pending { buffer, mapped, count: words.len(), rows: work.rows as usize })
    }

    fn run<T>(
        &mut self,
        query: Query,
        surface: &Surface,
        points: &[DVec2],
        out: &mut [T],
        read: impl Fn(&Surface, DVec2, shader::Words) -> T,
    ) -> Result<(), Error> {
        let work = pin!(self.gather(query, surface, points, out, read, &None::<fn() -> Ready<()>>));
        match work.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(outcome) => outcome,
            Poll::Pending => Err(cannot_wait()),
        }
    }

    /// With no `pause`, it blocks until the GPU has answered and so is ready at once.
    async fn gather<T>(
        &mut self,
        query: Query,
        surface: &Surface<'_>,
        points: &[DVec2],
        out: &mut [T],
        read: impl Fn(&Surface, DVec2, shader::Words) -> T,
        pause: &Option<impl AsyncFn()>,
    ) -> Result<(), Error> {
        check("out", out.len(), points.len()..=points.len(), "entries, one for each point")?;
        wave_core::check_points(points)?;
        for (points, out) in points.chunks(Self::BATCH).zip(out.chunks_mut(Self::BATCH)) {
            for (basin, indices) in self.sort(surface, points, pause).await? {
                let own = surface.within(basin)?;
                let points: Vec<DVec2> = indices.iter().map(|&index| points[index]).collect();
                let answers = self.answer(query, &own, &points, pause).await?;
                for ((index, point), words) in indices.into_iter().zip(points).zip(answers) {
                    out[index] = read(&own, point, words);
                }
            }
        }
        Ok(())
    }

    /// The indices of the points in each basin.
    async fn sort(
        &mut self,
        surface: &Surface<'_>,
        points: &[DVec2],
        pause: &Option<impl AsyncFn()>,
    ) -> Result<BTreeMap<Basin, Vec<usize>>, Error> {
        if let Some(basin) = surface.basin() {
            return Ok([(basin, (0..points.len()).collect())].into());
        }
        let basins: Vec<Basin> =
            surface.sea().site().into_iter().flat_map(|site| site.basins()).collect();
        let mut sorted = BTreeMap::<_, Vec<_>>::new();
        let answers = self.answer(Query::Basin, surface, points, pause).await?;
        for (index, words) in answers.into_iter().enumerate() {
            let basin = basins.get(words[0] as usize).ok_or_else(|| failed("it named no basin"))?;
            sorted.entry(*basin).or_default().push(index);
        }
        Ok(sorted)
    }

    async fn answer(
        &mut self,
        query: Query,
        surface: &Surface<'_>,
        points: &[DVec2],
        pause: &Option<impl AsyncFn()>,
    ) -> Result<Vec<shader::Words>, Error> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let pending = self.record(&mut encoder, query, surface, points)?;
        self.queue.submit([encoder.finish()]);
        let Some(pause) = pause else {
            wait(&self.device)?;
            return pending.take()?.ok_or_else(cannot_wait);
        };
        loop {
            pause().await;
            self.device.poll(wgpu::PollType::Poll).map_err(failed)?;
            if let Some(answers) = pending.take()? {
                return Ok(answers);
            }
        }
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

fn cannot_wait() -> Error {
    failed("it cannot be waited for here")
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
