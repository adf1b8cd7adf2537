//! Answers a surface's queries on the GPU, with the CPU's bits.

mod compute;
mod pending;
mod query;
mod vertex;

use std::collections::{BTreeMap, HashMap};
use std::future::Ready;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use glam::{DVec2, DVec3};
use wave_core::site::Basin;
use wave_core::{Sample, Surface, shader};
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use crate::error::{Error, check};
use crate::{SiteMaps, WaveTable, gpu, loss, unless_lost};
use pending::{cannot_wait, wait};
use query::Twin;
pub use {pending::Pending, query::Query};

/// The kind of shader that a [`Sampler`] runs the kernel in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SamplerStage {
    /// The quick way.
    Compute,
    /// As a renderer runs it. It needs no more than WebGL2 has.
    Vertex,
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
        loss::check(device)?;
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
        loss::check(&self.device)?;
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
        Ok(Pending::new(encoder, buffer, &work))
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
            let basin = basins
                .get(words[0] as usize)
                .ok_or_else(|| Error::readback("it named no basin"))?;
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
        let device = &self.device.clone();
        let pending = unless_lost(device, || {
            let mut encoder = device.create_command_encoder(&Default::default());
            let pending = self.record(&mut encoder, query, surface, points);
            pending.inspect(|_| _ = self.queue.submit([encoder.finish()]))
        })??;
        let Some(pause) = pause else {
            unless_lost(device, || wait(device))??;
            return pending.take()?.ok_or_else(cannot_wait);
        };
        loop {
            pause().await;
            unless_lost(device, || device.poll(wgpu::PollType::Poll))?.map_err(Error::readback)?;
            if let Some(answers) = pending.take()? {
                return Ok(answers);
            }
        }
    }
}
