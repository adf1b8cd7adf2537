//! The material functions in a custom host: one shader that writes their outputs over a flat panel.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles, dvec2, dvec3};
use wave_core::look::{GreyImage, Look, Style, Tier};
use wave_core::site::{Lake, River, RiverPoint, SiteDesc};
use wave_core::{Sea, SeaDesc, Spectrum, Surface, Wave};
use wave_gpu::{Host, Materials, View};
use wgpu::{Backends, TextureFormat};

use crate::harness::{Picture, attachment, open_device, read};
use crate::{beach, calm, sea_with_site};

const SIDE: u32 = 96;

/// Texel (0, 0) lies at `corner`, and the others along `across` and `down`.
#[derive(Clone, Copy)]
struct Panel {
    corner: DVec3,
    across: DVec3,
    down: DVec3,
    lit: f32,
}

impl Panel {
    fn level(corner: DVec3, width: f64) -> Self {
        Self { corner, across: width * DVec3::X, down: width * DVec3::Z, lit: 1.0 }
    }

    fn point(&self, index: usize) -> DVec3 {
        let [x, y] = [index % SIDE as usize, index / SIDE as usize].map(|i| i as f64 + 0.5);
        self.corner + (self.across * x + self.down * y) / f64::from(SIDE)
    }
}

const SHADER: &str = "
@group(0) @binding(0) var<uniform> panel: mat4x4f;

@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2(i & 1u, i >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

struct Report { @location(0) water: vec4f, @location(1) fog: vec4f }

@fragment fn report(@builtin(position) pixel: vec4f) -> Report {
    let position = (panel * vec4f(pixel.xy, 0.0, 1.0)).xyz;
    let soak = trochoid_soak(position, false);
    let sun = trochoid_caustics(soak, position, panel[2].xyz, panel[2].w);
    let left = trochoid_underwater_fog(soak, position, vec3f(1.0)) - trochoid_underwater_fog(soak, position, vec3f(0.0));
    return Report(
        vec4f(sun.g, soak.depth, trochoid_wet_colour(soak, vec3f(0.5)).g, trochoid_wet_roughness(soak, 1.0)),
        vec4f(left, length(soak.current)),
    );
}";

struct MaterialHarness {
    device: wgpu::Device,
    queue: wgpu::Queue,
    materials: Materials,
    look: Look,
    eye: DVec3,
    pipeline: wgpu::RenderPipeline,
    panel: (wgpu::Buffer, wgpu::BindGroup),
    targets: [wgpu::Texture; 3],
}

impl MaterialHarness {
    fn new(backends: Backends, tier: Tier) -> Self {
        let limits = match tier {
            Tier::Low => wgpu::Limits::downlevel_webgl2_defaults(),
            _ => wgpu::Limits::downlevel_defaults(),
        };
        let (device, queue) = open_device(backends, limits);
        let source = wgpu::ShaderSource::Wgsl((Materials::wgsl(1) + SHADER).into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let own = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::FRAGMENT,
                ty: wgpu::BindingType::Buffer {
                    ty: Default::default(),
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                count: None,
            }],
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&own), Some(&Materials::layout(&device))],
            ..Default::default()
        });
        let (module, compilation_options) = (&module, wgpu::PipelineCompilationOptions::default);
        let format = TextureFormat::Rgba16Float;
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: compilation_options(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: compilation_options(),
                targets: &[Some(format.into()), Some(format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 64,
            usage,
            mapped_at_creation: false,
        });
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }];
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &own,
            entries,
        });
        Self {
            materials: Materials::new(&device, tier).unwrap(),
            look: Look::default(),
            eye: dvec3(0.0, 3.0, 0.0),
            panel: (buffer, group),
            targets: [format, format, TextureFormat::Depth32Float]
                .map(|format| attachment(&device, [SIDE; 2], format, 1)),
            pipeline,
            device,
            queue,
        }
    }

    fn high() -> Self {
        Self::new(Backends::PRIMARY, Tier::High)
    }

    /// Under a sun straight overhead.
    fn prepare(&mut self, surface: &Surface) {
        let mut host = Host::new(&self.targets[0], &self.targets[2]);
        host.sun_direction = Vec3::Y;
        let view = View::look_at(self.eye, self.eye + DVec3::X, 50.0, 1.0).unwrap();
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.materials
            .prepare(&self.queue, &mut encoder, surface, &view, &self.look, &host)
            .unwrap();
        self.queue.submit([encoder.finish()]);
    }

    /// First: sunlight, depth, wet albedo and wet roughness. Second: fog transmittance and current.
    fn report(&self, panel: Panel) -> [Picture; 2] {
        let [across, down] = [panel.across, panel.down].map(|side| side.as_vec3() / SIDE as f32);
        let (normal, corner) =
            (down.cross(across).normalize(), (panel.corner - self.eye).as_vec3());
        let columns =
            [across.extend(0.0), down.extend(0.0), normal.extend(panel.lit), corner.extend(1.0)];
        self.queue.write_buffer(&self.panel.0, 0, bytemuck::bytes_of(&columns));
        let views = [0, 1].map(|index| self.targets[index].create_view(&Default::default()));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &views.each_ref().map(|view| {
                Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                })
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.panel.1, &[]);
        pass.set_bind_group(1, self.materials.bind_group(), &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        let pictures = [0, 1].map(|index| read(&self.device, &self.queue, &self.targets[index]));
        assert!(pictures.iter().flat_map(|picture| &picture.texels).all(|texel| texel.is_finite()));
        pictures
    }

    fn water(&self, panel: Panel) -> Vec<Vec4> {
        let [water, _] = self.report(panel);
        water.texels
    }

    fn sunlight(&self, panel: Panel) -> Vec<f32> {
        self.water(panel).iter().map(|texel| texel.x).collect()
    }
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f32;
    values.sum::<f32>() / count
}

fn mean_difference(a: &[f32], b: &[f32]) -> f32 {
    mean(a.iter().zip(b).map(|(a, b)| (a - b).abs()))
}

/// The mean absolute difference between neighbouring texels: across, and down.
fn mean_gradient(values: &[f32]) -> [f32; 2] {
    [1, SIDE as usize].map(|step| mean_difference(values, &values[step..]))
}

#[test]
fn caustics_move_light_about_but_only_under_water_and_in_the_sun() {
    let other = if cfg!(target_os = "linux") { Backends::GL } else { Backends::PRIMARY };
    for (backends, tier, style) in
        [(Backends::PRIMARY, Tier::High, Style::Realistic), (other, Tier::Low, Style::Cartoon)]
    {
        let (mut harness, sea) = (MaterialHarness::new(backends, tier), calm());
        let bed = Panel::level(dvec3(-2.0, -1.2, -2.0), 5.0);
        assert!(
            harness.water(bed).iter().all(|texel| texel.xzw() == Vec3::new(1.0, 0.5, 1.0)),
            "dry until prepared"
        );
        harness.look.style = style;
        harness.prepare(&sea.at(3.0).unwrap());
        let light = harness.sunlight(bed);
        assert!(
            (mean(light.iter().copied()) - 1.0).abs() < 0.1,
            "{tier:?} {}",
            mean(light.iter().copied())
        );
        assert!(light.iter().any(|&it| it > 1.3) && light.iter().any(|&it| it < 0.92), "{tier:?}");
        assert!(harness.sunlight(Panel { lit: 0.0, ..bed }).iter().all(|&it| it == 0.0));
        let above = Panel { corner: bed.corner.with_y(0.05), lit: 0.5, ..bed };
        assert!(harness.sunlight(above).iter().all(|&it| it == 0.5));

        // They move, and smoothly.
        let [soon, later] = [3.01, 4.0].map(|time| {
            harness.prepare(&sea.at(time).unwrap());
            mean_difference(&light, &harness.sunlight(bed))
        });
        assert!(soon > 0.0 && later > 5.0 * soon, "{tier:?} {soon} {later}");
    }
}

#[test]
fn caustics_are_unstretched_on_a_wall_and_sway_with_the_waves() {
    let mut harness = MaterialHarness::high();
    harness.look.effects.caustics_depth = 200.0;
    harness.prepare(&calm().at(3.0).unwrap());
    let bed = Panel::level(dvec3(-2.0, -1.0, -2.0), 4.0);
    let [flat, _] = mean_gradient(&harness.sunlight(bed));
    // The sun is overhead, so its light runs along these faces.
    for (across, down) in
        [(DVec3::X, DVec3::NEG_Y), (DVec3::Z, DVec3::NEG_Y), (DVec3::X, dvec3(0.0, -0.94, 0.34))]
    {
        let wall = mean_gradient(&harness.sunlight(Panel {
            across: 4.0 * across,
            down: 4.0 * down,
            ..bed
        }));
        assert!(
            wall.iter().all(|gradient| (0.7..1.4).contains(&(gradient / flat))),
            "{wall:?} beside {flat}"
        );
    }

    let still = harness.sunlight(bed);
    let swell = Sea::new(&SeaDesc::default().wave(Wave::new(20.0).amplitude(0.3))).unwrap();
    harness.prepare(&swell.at(3.0).unwrap());
    assert!(mean_difference(&still, &harness.sunlight(bed)) > 0.2);
}

#[test]
fn the_users_image_replaces_the_caustics_and_keeps_the_light() {
    let mut harness = MaterialHarness::high();
    let bed = Panel::level(dvec3(0.0, -1.0, 0.0), 10.0);
    let mut lit_by = |values: Vec<u16>| {
        harness
            .materials
            .set_caustics_image(&harness.queue, Some(&GreyImage::new([8, 1], values).unwrap()));
        harness.prepare(&calm().at(0.0).unwrap());
        harness.sunlight(bed)
    };
    assert!(lit_by(vec![9000; 8]).iter().all(|light| (light - 1.0).abs() < 0.01));
    let striped = lit_by(vec![0, 0, 0, 0, 0, 0, 60000, 60000]);
    let [across, down] = mean_gradient(&striped);
    assert!(
        across > 2.0 * down && (mean(striped.into_iter()) - 1.0).abs() < 0.1,
        "{across} {down}"
    );
}

#[test]
fn the_wet_band_follows_the_run_up_and_dries_behind_it_at_any_frame_rate() {
    let sea = beach(&SeaDesc::default().spectrum(Spectrum::jonswap(1.5, 8.0).waves(8)));
    // A strip of the 1:20 beach, from under water to well above the waves' reach.
    let strip = Panel {
        corner: dvec3(-10.0, -0.5, 0.0),
        across: dvec3(30.0, 1.5, 0.0),
        down: DVec3::Z,
        lit: 1.0,
    };
    let points: Vec<_> = (0..SIDE as usize).map(|index| strip.point(index)).collect();
    let reach = |time: f64| {
        let surface = sea.at(time).unwrap();
        points.iter().take_while(|point| surface.sample(point.xz()).wet).last().unwrap().y
    };
    // When the water stands highest.
    let times: Vec<_> = (0..160).map(|step| f64::from(step) / 4.0).collect();
    let highest = (20..120).max_by(|&a, &b| reach(times[a]).total_cmp(&reach(times[b]))).unwrap();
    let (peak, top) = (times[highest], reach(times[highest]));
    assert!(top > 0.15, "the waves should run up the beach, not to {top} m");

    let other = if cfg!(target_os = "linux") { Backends::GL } else { Backends::PRIMARY };
    for (backends, tier) in [(Backends::PRIMARY, Tier::High), (other, Tier::Low)] {
        let mut harness = MaterialHarness::new(backends, tier);
        let mut tops = |times: &[f64]| {
            times.iter().for_each(|&time| harness.prepare(&sea.at(time).unwrap()));
            let row = harness.water(strip);
            let top = |is: fn(&Vec4) -> bool| {
                points
                    .iter()
                    .zip(&row)
                    .filter(|(_, texel)| is(texel))
                    .map(|(point, _)| point.y)
                    .fold(-1.0, f64::max)
            };
            // The highest point that is submerged, glossy and darkened.
            [top(|texel| texel.y > 0.0), top(|texel| texel.w < 0.45), top(|texel| texel.z < 0.42)]
        };
        for time in [peak - 2.0, peak, peak + 1.5] {
            let [water, ..] = tops(&[time]);
            assert!((water - reach(time)).abs() < 0.035, "{tier:?}: {water} for {}", reach(time));
        }
        let later = peak + 3.0;
        let [water, gloss, dark] = tops(&[later]);
        assert!(
            water < top - 0.1 && gloss > water + 0.02 && dark > gloss + 0.05,
            "{water} {gloss} {dark}"
        );
        assert!((0.65 * top..top + 0.05).contains(&dark), "{dark} after {top}");

        let [slow, quick] = [4, 40].map(|rate| {
            let frames: Vec<_> = (0..=5 * rate)
                .map(|frame| later - 5.0 + f64::from(frame) / f64::from(rate))
                .collect();
            DVec3::from(tops(&frames))
        });
        assert!(
            slow.abs_diff_eq(quick, 0.02) && slow.abs_diff_eq(dvec3(water, gloss, dark), 0.05),
            "{slow} {quick}"
        );
    }
}

#[test]
fn each_lake_and_river_soaks_to_its_own_level() {
    let square = |x: f64| {
        [[0.0, -8.0], [16.0, -8.0], [16.0, 8.0], [0.0, 8.0]]
            .map(|at| DVec2::from(at) + x * DVec2::X)
            .to_vec()
    };
    let point = |z: f64, level| RiverPoint::new(dvec2(-10.0, z), 6.0).level(level).speed(2.0);
    let site = SiteDesc::default()
        .lake(Lake::new(1200.0, square(0.0)).wave(Wave::new(12.0).amplitude(0.25)))
        .lake(Lake::new(1203.0, square(20.0)))
        .river(River::spline(vec![point(-30.0, 1202.0), point(30.0, 1199.0)]))
        .cell(0.5);
    let (sea, mut harness) = (sea_with_site(&SeaDesc::default(), &site), MaterialHarness::high());
    let surface = sea.at(1.0).unwrap();
    let panel = |x| Panel::level(dvec3(x, 1198.5, -2.0), 4.0);
    for (panel, flows) in [(panel(3.0), false), (panel(22.0), false), (panel(-12.0), true)] {
        harness.eye = panel.corner + dvec3(2.0, 7.0, 2.0);
        harness.prepare(&surface);
        let [water, fog] = harness.report(panel);
        for (index, texel) in water.texels.iter().enumerate() {
            let depth = surface.height(panel.point(index).xz()) - 1198.5;
            assert!(
                (f64::from(texel.y) - depth).abs() < 0.03,
                "{texel} for {depth} m at {}",
                panel.point(index)
            );
        }
        assert!(water.texels.iter().any(|texel| texel.x > 1.3));
        assert_eq!(fog.at(0.5, 0.5).w > 1.5, flows);
    }
    let outside = harness.water(Panel::level(dvec3(3.0, 1198.5, 12.0), 4.0));
    assert!(outside.iter().all(|texel| texel.x == 1.0 && texel.z == 0.5));
}

#[test]
fn fog_leaves_the_looks_tint_after_its_clarity_in_metres() {
    let mut harness = MaterialHarness::high();
    (harness.look.realistic.tint, harness.look.realistic.clarity) = ([0.5, 0.75, 1.0], 6.0);
    // Light goes down to the point, and then along to the eye: from above only once it is in the water.
    for (eye, point) in [
        (dvec3(0.0, -2.0, 0.0), dvec3(4.0, -2.0, 0.0)),
        (dvec3(0.0, 9.0, 0.0), dvec3(0.0, -3.0, 0.0)),
    ] {
        harness.eye = eye;
        harness.prepare(&calm().at(0.0).unwrap());
        let [_, fog] = harness.report(Panel::level(point, 0.01));
        assert!(
            fog.at(0.5, 0.5).truncate().abs_diff_eq(Vec3::new(0.214, 0.523, 1.0), 0.015),
            "{}",
            fog.at(0.5, 0.5)
        );
    }
    let [_, fog] = harness.report(Panel::level(DVec3::ONE, 1.0));
    assert_eq!(fog.at(0.5, 0.5).truncate(), Vec3::ONE);
}
