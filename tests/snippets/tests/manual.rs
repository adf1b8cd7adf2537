//! Runs each block of Rust, and opens each scene. A test supplies what its block takes as given.
//!
//! The blocks of shell, C, Python and shader text are run by the tests of the crates that they use.

#![allow(unused_variables, unnameable_test_items, reason = "a block ends where its point is made")]

use std::fs;
use wave_core::float::{Body, Hull, HullDesc, Weight};
use wave_core::glam::{DVec3, Vec3, dvec3};
use wave_core::look::{Look, Tier};
use wave_core::mesh::Solid;
use wave_core::{Sea, SeaDesc};
use wave_gpu::{Host, Materials, Object, ObjectShape, Target, View, WaterRenderer, Whitewater};
use wave_io::Scene;
use wgpu::{TextureFormat, TextureUsages};

type Outcome = Result<(), Box<dyn std::error::Error>>;

macro_rules! block {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

fn blocks(language: &str) -> Vec<String> {
    let files = fs::read_dir(env!("OUT_DIR")).unwrap().map(|file| file.unwrap().file_name());
    files.map(|name| name.into_string().unwrap()).filter(|name| name.ends_with(language)).collect()
}

#[test]
fn no_block_of_rust_is_left_out() {
    let names = blocks(".rust");
    assert!(names.len() > 10);
    for name in names {
        assert!(include_str!("manual.rs").contains(&format!("block!({name:?})")), "{name}");
    }
}

#[test]
fn those_of_the_core_run() -> Outcome {
    block!("README-1.rust");
    block!("architecture-1.rust");
    block!("sea-1.rust");
    block!("sea-2.rust");
    block!("weather-1.rust");
    block!("sites-1.rust");
    block!("world-1.rust");
    Ok(())
}

/// It defines a test, whose `run_shader` is the reader's, so it can only be compiled.
#[expect(dead_code)]
fn the_property_test_compiles(_: ()) {
    fn run_shader(_: &wave_core::shader::Table, _: i32, _: &[[i32; 2]]) -> Vec<i32> {
        Vec::new()
    }
    block!("shaders-2.rust");
}

fn begin(
    encoder: &mut wgpu::CommandEncoder,
    colour: &wgpu::Texture,
    depth: Option<&wgpu::Texture>,
) -> wgpu::RenderPass<'static> {
    let depth = depth.map(|depth| depth.create_view(&Default::default()));
    let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &colour.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        depth_stencil_attachment: depth.as_ref().map(|view| {
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }
        }),
        ..Default::default()
    });
    pass.forget_lifetime()
}

const MY_WGSL: &str = concat!(
    "@fragment fn paint(@location(0) position: vec3f, @location(1) normal: vec3f) -> @location(0) vec4f {
        var colour = vec3f(0.5); var roughness = 0.5; let sun_colour = vec3f(3.0); let shadow = 1.0;",
    include_str!(concat!(env!("OUT_DIR"), "/effects-1.wgsl")),
    "return vec4f(colour * sunlight, roughness); }
    @fragment fn blend(@location(0) position: vec3f) -> @location(0) vec4f {
        let colour = vec3f(0.5); let alpha = 0.5; let is_first_pass = true;",
    include_str!(concat!(env!("OUT_DIR"), "/effects-2.wgsl")),
    "}"
);

#[test]
fn those_of_the_gpu_run_and_wgpu_finds_nothing_wrong() -> Outcome {
    let adapters = wgpu::Instance::default().request_adapter(&Default::default());
    let (device, queue) =
        pollster::block_on(pollster::block_on(adapters)?.request_device(&Default::default()))?;
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let [colour, depth] = [TextureFormat::Rgba16Float, TextureFormat::Depth32Float].map(|format| {
        device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 16, height: 16, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        })
    });
    let (sea, time, look, sun) =
        (Sea::new(&SeaDesc::from_wind(3.0))?, 1.0, Look::default(), Vec3::Y);
    let (surface, target) = (sea.at(time)?, Target::new(colour.format(), depth.format()));
    let view = View::look_at(dvec3(0.0, 6.0, 2.0), DVec3::ZERO, 20.0, 1.0)?;
    // A block uses its encoder and its pass together, so the pass has an encoder of its own.
    let [mut encoder, mut later] =
        [0; 2].map(|_| device.create_command_encoder(&Default::default()));

    let mut host = Host::new(&colour, &depth);
    let mut pass = begin(&mut later, &colour, Some(&depth));
    block!("rendering-1.rust");
    block!("effects-1.rust");
    drop(pass);
    let mut pass = begin(&mut later, &colour, None);
    block!("effects-2.rust");
    drop(pass);
    block!("shaders-1.rust");
    let hull = Hull::new(&Solid::cuboid(DVec3::ONE)?, &HullDesc::default())?;
    let (mass, id) = (hull.mass(Weight::Density(500.0))?, 1);
    let body = Body::new(hull, mass);
    block!("rendering-2.rust");
    use {wave_core::glam::DVec2, wave_core::look::Light, wave_gpu::CloudMap};
    let (cloud_texture, mut host) = (colour.clone(), Host::new(&colour, &depth));
    block!("lighting-1.rust");

    let source = wgpu::ShaderSource::Wgsl((Materials::wgsl(3) + MY_WGSL).into());
    drop(device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }));
    drop([encoder.finish(), later.finish()]);
    assert!(pollster::block_on(scope.pop()).inspect(|error| println!("{error}")).is_none());
    Ok(())
}

#[test]
fn those_of_wave_scene_run() -> Outcome {
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path();
    block!("drawing-1.rust");
    let scene = Scene::parse("format = 1\nlook.tier = 'low'\n[[body]]\nsphere = 1", "")?;
    let again = scene.clone();
    block!("drawing-2.rust");
    let scene = again;
    block!("drawing-3.rust");
    for name in ["ocean.png", "sea.gif"] {
        assert_eq!(image::image_dimensions(folder.join(name))?, (64, 36));
    }
    Ok(())
}

#[test]
fn every_scene_opens() -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = |name| folder.path().join(name);
    fs::write(path("46042w2018.txt"), "#YY MM DD hh mm .1 .2\n2018 01 18 12 40 6 1.5\n")?;
    image::DynamicImage::new_luma16(2, 2).save(path("coast.png"))?;
    fs::write(path("harbour.asc"), "ncols 2\nnrows 2\ncellsize 5\n-1 -2\n-3 -9999\n")?;
    // Opening a scene does not read its models.
    for model in ["ship.glb", "terrain.glb", "breakwater.obj"] {
        fs::write(path(model), "")?;
    }
    let names = blocks(".toml");
    assert!(names.len() > 5);
    for name in names {
        let text = fs::read_to_string(format!("{}/{name}", env!("OUT_DIR")))?;
        let head = if text.contains("format = ") { "" } else { "format = 2" };
        assert_eq!(Scene::parse(&format!("{head}{text}"), &folder).err(), None, "{name}");
    }
    Ok(())
}
