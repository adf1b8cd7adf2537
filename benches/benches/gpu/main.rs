//! The shader library against the float shader, in a compute stage, with no transfers timed.
//!
//! `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` choose the adapter.

use benches::{Baseline, Plain, Runner, TIME, sea};
use std::time::{Duration, Instant};
use wave_core::Surface;
use wave_core::glam::{DVec2, Vec4};
use wave_gpu::WaveTable;
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

/// These two are as in the shaders.
const WORKGROUP: u32 = 256;
const SPACING: f64 = 0.125;

/// The float shader, the library's displacement, and its world height.
const ENTRIES: [&str; 3] = ["built_in", "exact", "exact_height"];

struct Bench {
    device: wgpu::Device,
    queue: wgpu::Queue,
    table: WaveTable,
    float_sea: wgpu::Buffer,
    offsets: wgpu::Buffer,
    /// Points along each side of the square.
    side: u32,
}

/// The shaders' `FloatSea`.
fn float_sea(plain: &Plain) -> Vec<[f32; 4]> {
    let mut rows = vec![[plain.waves.len() as f32, plain.lift, 0.0, 0.0]];
    for wave in &plain.waves {
        rows.push([wave.wave_vector.x, wave.wave_vector.y, wave.phase, wave.amplitude]);
        rows.push([wave.horizontal.x, wave.horizontal.y, 0.0, 0.0]);
    }
    rows.resize(1 + 2 * wave_core::limits::WAVES, [0.0; 4]);
    rows
}

impl Bench {
    fn new(surface: &Surface<'_>) -> Self {
        let defaults = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let flags = wgpu::InstanceFlags::empty();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { flags, ..defaults });
        let request = wgpu::util::initialize_adapter_from_env_or_default(&instance, None);
        let adapter = pollster::block_on(request).expect("this benchmark needs a GPU adapter");
        let info = adapter.get_info();
        println!("{} on {:?}, driver {}", info.name, info.backend, info.driver_info);
        let (device, queue) =
            pollster::block_on(adapter.request_device(&Default::default())).unwrap();

        let side = if info.device_type == wgpu::DeviceType::Cpu { WORKGROUP } else { 2048 };
        let table = WaveTable::new(&device);
        table.write(&queue, surface);
        let float_sea = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(&float_sea(&Plain::new(surface))),
            usage: BufferUsages::UNIFORM,
        });
        let offsets = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(16 * side * side),
            usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC,
            mapped_at_creation: false,
        });
        Self { device, queue, table, float_sea, offsets, side }
    }

    /// A function that runs an entry point a number of times, and says how long the GPU took.
    fn prepare(&self, entry: &str) -> impl Fn(u64) -> Duration + use<'_> {
        let text = WaveTable::wgsl(0, 0) + include_str!("shaders.wgsl");
        let source = wgpu::ShaderSource::Wgsl(text.into());
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &self
                .device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: Some(entry),
            compilation_options: Default::default(),
            cache: None,
        });
        let mut resources = vec![(3, self.offsets.as_entire_binding())];
        if entry.starts_with("exact") {
            resources.extend((0..).zip(self.table.bindings()));
        } else {
            resources.push((2, self.float_sea.as_entire_binding()));
        }
        let entries: Vec<_> = resources
            .into_iter()
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = &pipeline.get_bind_group_layout(0);
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });

        move |calls| {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &group, &[]);
            (0..calls).for_each(|_| pass.dispatch_workgroups(self.side / WORKGROUP, self.side, 1));
            drop(pass);
            let commands = encoder.finish();
            let start = Instant::now();
            self.queue.submit([commands]);
            self.wait();
            start.elapsed()
        }
    }

    fn wait(&self) {
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }

    /// The offsets that the last run left for the first row of points.
    fn first_row(&self) -> Vec<Vec4> {
        let (sender, receiver) = std::sync::mpsc::channel();
        let row = self.offsets.slice(..u64::from(16 * self.side));
        wgpu::util::DownloadBuffer::read_buffer(&self.device, &self.queue, &row, move |bytes| {
            let rows: Vec<[f32; 4]> = bytemuck::pod_collect_to_vec(&bytes.unwrap()[..]);
            sender.send(rows.into_iter().map(Vec4::from).collect()).unwrap();
        });
        self.wait();
        receiver.recv().unwrap()
    }
}

fn main() {
    let (mut runner, sea) = (Runner::from_args(), sea(64));
    let surface = sea.at(TIME).unwrap();
    let bench = Bench::new(&surface);
    let points = bench.side.pow(2) as usize;
    let float_shader = Baseline::timed("float shader", points, bench.prepare(ENTRIES[0]));
    for entry in ENTRIES {
        let run = bench.prepare(entry);
        // A shader counts only if it works out the same sea.
        run(1);
        for (index, offset) in bench.first_row().into_iter().enumerate() {
            let point = DVec2::X * SPACING * index as f64;
            let expected = if entry == "exact_height" {
                surface.height(point)
            } else {
                surface.displacement(point).y
            };
            assert!((f64::from(offset.y) - expected).abs() < 2e-3, "{entry} at {point}");
        }
        runner.run_timed(entry, points, &[&float_shader], run);
    }
    runner.report("a point");
}
