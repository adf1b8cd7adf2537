//! Checks that every WGSL file compiles with only what it imports.
//!
//! Frames are recorded that between them need every file. Each file of each shader that they
//! compile is then compiled as a module of its own, with that shader's bindings and constants.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use glam::{DQuat, DVec2, DVec3, dvec3};
use wave_core::disturbance::{Disturbances, Splash};
use wave_core::look::{Finish, Light, Look, Panorama, Reflections, Style, Terrain, Tier};
use wave_core::model::{Alpha, Material, Model, Part, Vertex};
use wave_core::site::{HeightMap, SiteDesc};
use wave_core::{Sea, SeaDesc};
use wave_render::{FrameInputs, Host, Materials, Target, WaterRenderer};

use crate::executor::Executor;
use crate::gpu::{self, Shader, ShaderSources};
use crate::stage::targets::G_BUFFER;
use crate::stage::{Frame, Instance, Stage, Water};
use crate::{DebugView, View};

thread_local!(static COMPILED: RefCell<Vec<Shader>> = const { RefCell::new(Vec::new()) });

/// Notes a shader that this thread has compiled.
pub fn note(shader: &Shader) {
    COMPILED.with_borrow_mut(|shaders| shaders.push(shader.clone()));
}

fn record_frames(device: &wgpu::Device, queue: &wgpu::Queue) {
    let mut stage = Stage::new(device, gpu::HDR).unwrap();
    let mut executor = Executor::new(device);
    let target = gpu::texture(&executor.plan, &gpu::texture_desc("target", [8; 2], gpu::HDR));
    let labels = gpu::texture(&executor.plan, &gpu::texture_desc("labels", [8; 2], G_BUFFER));
    executor.create();
    stage.set_labels(Some(executor.view(labels.handle.id())));
    let open = Sea::new(&SeaDesc::default()).unwrap();
    let bed = HeightMap::from_fn([9; 2], DVec2::splat(-8.0), DVec2::splat(16.0), |at| at.x - 4.0);
    let site = SiteDesc::default().bed(bed.unwrap());
    let sited = open.clone().with_site(&site, &mut |_| ()).unwrap();
    let coast = Sea::new(&SeaDesc::default().physics(wave_core::Physics::V2)).unwrap();
    let coast = coast.with_site(&site.coast_cell(4.0), &mut |_| ()).unwrap();
    let mut glass = Material::default();
    glass.alpha = Alpha::Blend { opacity: 0.5 };
    let vertex = Vertex::new([1.0; 3], [0.0, 1.0, 0.0], [0.0; 2], [1.0; 3]);
    let pane = Model::new(vec![Part::new(vec![vertex], vec![0; 3], glass)]);
    let pane = stage.add_model(device, queue, &pane).unwrap();
    let instances = &[Instance::new(pane, DVec3::X, DQuat::IDENTITY)];
    let mut splash = Disturbances::default();
    splash.add(Splash::new(DVec2::X * 3.0, -0.2, 0.5)).unwrap();
    // The surface crosses the near plane.
    let view = View::look_at(DVec3::ZERO, dvec3(1.0, -0.1, 0.0), 50.0, 1.0).unwrap();
    for (sea, style, tier, debug) in [
        (&sited, Style::Realistic, Tier::High, None),
        (&coast, Style::Cartoon, Tier::Low, Some(DebugView::Mask)),
        (&open, Style::Cartoon, Tier::Low, None),
        (&open, Style::Cartoon, Tier::High, None),
        (&open, Style::Cartoon, Tier::Low, Some(DebugView::Mask)),
    ] {
        let sky = debug.map(|_| Panorama::new([1; 2], vec![1.0; 3]).unwrap());
        stage.set_panorama(device, queue, sky.as_ref()).unwrap();
        let (mut surface, mut look) = (sea.at(0.0).unwrap(), Look::default());
        if debug.is_none() {
            surface.disturb(&splash);
        }
        look.style = style;
        look.cartoon.finish = if tier == Tier::High { Finish::Painterly } else { Finish::Crisp };
        let water = Water { tier, debug, objects: Some(&[]), ..Water::new(&surface, &look) };
        let (water, terrain) = (Some(water), Some(Terrain::default()));
        let lights = &[Light::point(DVec3::ONE, 1.0)];
        let frame = Frame { water, terrain, instances, lights, ..Frame::new(view, [8; 2]) };
        let encoder = &mut device.create_command_encoder(&Default::default());
        stage.render(device, queue, encoder, &frame, executor.view(target.handle.id())).unwrap();
    }
}

/// What the stage never uses: a deferred target, screen-space reflections, and a device with no compute shaders.
fn plan_another_hosts_frame(device: &wgpu::Device) {
    let mut executor = Executor::new(device);
    let mut target = Target::new(gpu::HDR, gpu::DEPTH);
    target.deferred = true;
    let water = WaterRenderer::with_shaders(&executor.plan, target, Tier::Low, &|_| None);
    let mut materials = Materials::with_shaders(&executor.plan, Tier::Low, &|_| None);
    let [colour, depth] = [gpu::HDR, gpu::DEPTH]
        .map(|format| gpu::texture(&executor.plan, &gpu::texture_desc("host", [8; 2], format)));
    let (sea, mut look) = (Sea::new(&SeaDesc::default()).unwrap(), Look::default());
    look.reflections = Reflections::Screen;
    let view = View::look_at(DVec3::Y, DVec3::X, 50.0, 1.0).unwrap();
    let (surface, host) = (sea.at(0.0).unwrap(), Host::new(colour.texture(), depth.texture()));
    let inputs = FrameInputs::new(&surface, &view, &look, &host);
    water.unwrap().prepare_frame(&mut Vec::new(), &inputs).unwrap();
    materials.prepare_frame(&mut Vec::new(), &inputs).unwrap();
    executor.create();
}

#[test]
fn every_file_compiles_with_only_what_it_imports() {
    let descriptor = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        flags: wgpu::InstanceFlags::VALIDATION,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let request = wgpu::Instance::new(descriptor).request_adapter(&Default::default());
    let adapter = pollster::block_on(request).expect("this test needs an adapter");
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    record_frames(&device, &queue);
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
    let modest = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    plan_another_hosts_frame(&pollster::block_on(adapter.request_device(&modest)).unwrap().0);

    let (sources, mut modules) = (ShaderSources::new(Stage::SHADERS, &|_| None), BTreeMap::new());
    for shader in COMPILED.take() {
        let imports = BTreeSet::from_iter(shader.imports(&sources));
        for &(file, _) in Stage::SHADERS.iter().filter(|it| imports.contains(it.0)) {
            modules.insert(shader.clone().root(file).compose(&sources), file);
        }
    }
    // Hosts get the material library as text, which begins at its own file.
    modules.insert(crate::Materials::wgsl(0), "effects/materials/library.wgsl");

    let compile = |(text, file): (&String, &&str)| {
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        let source = wgpu::ShaderSource::Wgsl(text.into());
        let _ = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        pollster::block_on(scope.pop()).map(|error| format!("{file}: {error}"))
    };
    let errors: BTreeSet<String> = modules.iter().filter_map(compile).collect();
    assert!(errors.is_empty(), "{}", String::from_iter(errors));
    let files: BTreeSet<&str> = Stage::SHADERS.iter().map(|&(file, _)| file).collect();
    assert_eq!(files, modules.into_values().collect(), "the frames must use every file");
}

#[test]
fn no_file_numbers_a_binding_itself() {
    for (file, text) in Stage::SHADERS {
        assert!(!text.contains("@binding"), "{file} must use #binding");
    }
}
