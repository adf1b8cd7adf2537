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
use wave_core::site::{Basin, Site};
use wave_core::{Sample, Surface, shader};
use wave_render::kernel::{DisturbanceTexture, SiteMaps, WaveTable};
use wgpu::BufferUsages;

use crate::error::{Error, check};
use crate::executor::Executor;
use crate::{gpu, loss, unless_lost};
use pending::cannot_wait;
use query::Variant;
pub use {pending::Pending, query::Query};

/// The kind of shader that a [`Sampler`] runs the kernel in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SamplerStage {
    /// A compute shader, which is the faster.
    Compute,
    /// A vertex shader, as in a renderer. It needs no more than WebGL2 has.
    Vertex,
}

/// The points of one query, with what the shader needs to answer them.
struct Batch<'a> {
    device: &'a gpu::Device,
    table: &'a WaveTable,
    maps: Option<&'a SiteMaps>,
    disturbances: Option<&'a gpu::TextureView>,
    variant: Variant,
    points: &'a gpu::Buffer,
    count: u32,
    /// Rows of four integers in each answer.
    rows: u32,
}

/// Samples surfaces in batches on the caller's device. Each query compiles when it is first used.
pub struct Sampler {
    device: wgpu::Device,
    queue: wgpu::Queue,
    executor: Executor,
    stage: SamplerStage,
    /// The maps of the last site that was sampled.
    maps: Option<SiteMaps>,
    pipelines: HashMap<(Query, Variant), gpu::Pipeline>,
}

impl Sampler {
    /// The most points in one [`Sampler::record`]. The other methods take any number.
    pub const BATCH: usize = 1 << 18;

    /// Makes a sampler. Refuses [`SamplerStage::Compute`] on a device that has no compute shaders,
    /// and whatever [`check_adapter`](crate::check_adapter) refuses.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        stage: SamplerStage,
    ) -> Result<Self, Error> {
        crate::check_adapter(&device.adapter_info())?;
        loss::check(device)?;
        if stage == SamplerStage::Compute {
            compute::check_device(device)?;
        }
        let (device, queue) = (device.clone(), queue.clone());
        Ok(Self {
            executor: Executor::new(&device),
            device,
            queue,
            stage,
            maps: None,
            pipelines: HashMap::new(),
        })
    }

    /// [`Surface::displacement_into`] on the GPU. It submits its work and waits.
    pub fn displacement_into(
        &mut self,
        surface: &Surface,
        rest: &[DVec2],
        out: &mut [DVec3],
    ) -> Result<(), Error> {
        self.run_blocking(
            Query::Displacement,
            surface,
            rest,
            out,
            |basin_surface, _, [x, y, z, ..]| {
                shader::read_displacement([x, y, z])
                    + DVec3::Y * (basin_surface.level() - surface.level())
            },
        )
    }

    /// [`Surface::height_into`] on the GPU. It submits its work and waits.
    pub fn height_into(
        &mut self,
        surface: &Surface,
        points: &[DVec2],
        out: &mut [f64],
    ) -> Result<(), Error> {
        self.run_blocking(
            Query::Height,
            surface,
            points,
            out,
            |basin_surface, _, [height, bed, ..]| shader::read_height(basin_surface, [height, bed]),
        )
    }

    /// [`Surface::sample_into`] on the GPU. It submits its work and waits.
    pub fn sample_into(
        &mut self,
        surface: &Surface,
        points: &[DVec2],
        out: &mut [Sample],
    ) -> Result<(), Error> {
        self.run_blocking(Query::Sample, surface, points, out, shader::read_sample)
    }

    /// [`Surface::sample_rest_into`] on the GPU. It submits its work and waits.
    pub fn sample_rest_into(
        &mut self,
        surface: &Surface,
        rest: &[DVec2],
        out: &mut [Sample],
    ) -> Result<(), Error> {
        self.run_blocking(Query::SampleRest, surface, rest, out, shader::read_sample_rest)
    }

    /// [`Sampler::sample_into`] for a browser, where nothing may block. Until the answers come it
    /// awaits `pause`, which must yield to the browser, as a timer does.
    pub async fn sample_async(
        &mut self,
        surface: &Surface<'_>,
        points: &[DVec2],
        out: &mut [Sample],
        pause: impl AsyncFn(),
    ) -> Result<(), Error> {
        let (query, read) = (Query::Sample, shader::read_sample);
        self.run(query, surface, points, out, read, &Some(pause)).await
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
        self.run(query, surface, rest, out, read, &Some(pause)).await
    }

    /// Records a query of 1 to [`Sampler::BATCH`] points into your encoder, without submitting or
    /// waiting. A shader answers for one basin, so where there are several, choose one with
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
        let (device, cutoff, site) =
            (&self.executor.plan.clone(), shader::cutoff(surface), surface.sea().site());
        if let Some(site) = site
            && !self.maps.as_ref().is_some_and(|maps| maps.holds(site))
        {
            self.maps = Some(SiteMaps::new(device, site)?);
        }

        let table = WaveTable::new(device);
        table.write(surface);
        let words: Vec<_> = points
            .iter()
            .map(|&point| (shader::position(point), shader::place(surface, point)))
            .map(|([x, z], [site_x, site_z])| [x, z, cutoff, 0, site_x, site_z, 0, 0])
            .collect();
        let is_compute = self.stage == SamplerStage::Compute;
        let usage = if is_compute { BufferUsages::STORAGE } else { BufferUsages::VERTEX };
        let points = gpu::buffer_with(device, &words, usage);

        // Each batch has its own, since several may be recorded before any is submitted.
        let mut texture = DisturbanceTexture::default();
        let disturbances = surface.disturbed().map(|_| texture.write(device, surface));
        let variant = match site.map(Site::has_coast) {
            Some(has_coast) if disturbances.is_some() => Variant::DisturbedOnSite { has_coast },
            None if disturbances.is_some() => Variant::Disturbed,
            Some(has_coast) => Variant::OnSite { has_coast },
            None if cutoff > 0 => Variant::Filtered,
            None => Variant::Unfiltered,
        };
        let pipeline = self.pipelines.entry((query, variant)).or_insert_with(|| {
            let shader = query.shader(variant);
            if is_compute {
                compute::pipeline(device, shader, variant)
            } else {
                vertex::pipeline(device, shader, variant)
            }
        });
        let batch = Batch {
            device,
            table: &table,
            maps: site.and(self.maps.as_ref()),
            disturbances,
            variant,
            points: &points,
            count: words.len() as u32,
            rows: query.rows(variant),
        };
        let record = if is_compute { compute::record } else { vertex::record };
        let buffer = record(&mut self.executor, &self.queue, encoder, pipeline, &batch);
        // The batch's own buffers are released now, and not at the next one.
        let pending = Pending::new(&self.device, encoder, buffer, &batch);
        drop((table, texture, points));
        self.executor.flush(&self.queue);
        Ok(pending)
    }

    fn run_blocking<T>(
        &mut self,
        query: Query,
        surface: &Surface,
        points: &[DVec2],
        out: &mut [T],
        read: impl Fn(&Surface, DVec2, shader::Words) -> T,
    ) -> Result<(), Error> {
        let future = pin!(self.run(query, surface, points, out, read, &None::<fn() -> Ready<()>>));
        match future.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(outcome) => outcome,
            Poll::Pending => Err(cannot_wait()),
        }
    }

    /// With no `pause`, it blocks until the GPU has answered, so the future is ready at its first poll.
    async fn run<T>(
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
            for (basin, indices) in self.group_by_basin(surface, points, pause).await? {
                let basin_surface = surface.within(basin)?;
                let points: Vec<DVec2> = indices.iter().map(|&index| points[index]).collect();
                let answers = self.submit_batch(query, &basin_surface, &points, pause).await?;
                for ((index, point), words) in indices.into_iter().zip(points).zip(answers) {
                    out[index] = read(&basin_surface, point, words);
                }
            }
        }
        Ok(())
    }

    /// The indices of the points in each basin.
    async fn group_by_basin(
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
        let answers = self.submit_batch(Query::Basin, surface, points, pause).await?;
        for (index, words) in answers.into_iter().enumerate() {
            let basin = basins
                .get(words[0] as usize)
                .ok_or_else(|| Error::readback("it named no basin"))?;
            sorted.entry(*basin).or_default().push(index);
        }
        Ok(sorted)
    }

    async fn submit_batch(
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
        let Some(pause) = pause else { return pending.wait() };
        loop {
            pause().await;
            unless_lost(device, || device.poll(wgpu::PollType::Poll))?.map_err(Error::readback)?;
            if let Some(answers) = pending.take()? {
                return Ok(answers);
            }
        }
    }
}
