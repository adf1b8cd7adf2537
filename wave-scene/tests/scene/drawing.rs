//! The renderer and its targets.

use crate::{scene, state_at};
use wave_core::glam::{DVec3, Mat4, dvec3};
use wave_gpu::DebugView;
use wave_io::body::Shape;
use wave_scene::{
    AnimationEncoder, Assets, Error, ErrorKind, FrameDesc, Offscreen, Renderer, Show, gpu,
};
use wgpu::TextureFormat;

const SIZE: [u32; 2] = [16, 16];

fn renderer(format: TextureFormat) -> Renderer {
    let (device, queue) = gpu::open(&gpu::best_adapter().unwrap()).unwrap();
    Renderer::new(&device, &queue, format).unwrap()
}

#[track_caller]
fn kind<T>(result: Result<T, Error>) -> ErrorKind {
    result.err().expect("it must fail").kind()
}

#[test]
fn one_renderer_draws_from_any_view_and_follows_the_assets() {
    let mut renderer = renderer(TextureFormat::Bgra8Unorm);
    let mut target = Offscreen::new(&renderer, SIZE).unwrap();
    let mut scene = scene("camera = { eye = [9, 2, 0], target = [0, 2, 0] }");
    let mut frame = FrameDesc::new(scene.camera, SIZE).unwrap();
    frame.show = Show::Signal(DebugView::Mask);
    // Whether there is water at the top, bottom, left and right.
    let mut water = |renderer: &mut Renderer, scene: &_, frame: &_| {
        target.draw(renderer, &state_at(scene, 0.0), frame)?;
        let mask = target.read_back()?.into_luma8();
        Ok([(8, 0), (8, 15), (0, 4), (15, 4)].map(|at| mask[at].0[0] > 127))
    };
    assert_eq!(water(&mut renderer, &scene, &frame), Ok([false, true, false, false]));

    let mut rolled = frame;
    rolled.view.rotation = Mat4::from_rotation_z(std::f32::consts::FRAC_PI_2) * frame.view.rotation;
    assert_eq!(water(&mut renderer, &scene, &rolled).unwrap()[2..], [false, true]);

    scene.start = Some(0.0);
    scene.bodies.push(wave_io::body::BodyDesc::new(Shape::Sphere(5.0)));
    scene.bodies[0].state.position = 2.0 * DVec3::Y;
    assert_eq!(kind(water(&mut renderer, &scene, &frame)), ErrorKind::InvalidInput);
    renderer.set_assets(Assets::load(&scene).unwrap()).unwrap();
    assert_eq!(water(&mut renderer, &scene, &frame), Ok([false; 4]));
}

#[test]
fn the_sky_reads_back_blue_from_either_order_of_channels() {
    let mut scene = scene("");
    scene.camera.target = scene.camera.eye + dvec3(1.0, 1.0, 0.0);
    let rgba = wave_scene::render(&scene, 0.0, SIZE).unwrap();
    let [red, _, blue] = rgba[(8, 8)].0;
    assert!(blue > red + 30, "{red} {blue}");

    let mut renderer = renderer(TextureFormat::Bgra8Unorm);
    let mut target = Offscreen::new(&renderer, SIZE).unwrap();
    let frame = FrameDesc::new(scene.camera, SIZE).unwrap();
    target.draw(&mut renderer, &state_at(&scene, 0.0), &frame).unwrap();
    let bgra = target.read_back().unwrap();
    assert!(bgra.as_bytes().iter().zip(rgba.as_raw()).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn each_failure_has_its_kind() {
    let absent = Assets::load(&scene("[[prop]]\nmodel = 'rock'\n[[prop]]\nmesh = 'absent.obj'"));
    let error = absent.err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
    let message = error.to_string();
    assert!(message.starts_with("line 7: ") && message.contains("absent.obj"), "{message}");

    assert_eq!(kind(gpu::adapters_of(&no_back_ends())), ErrorKind::NoAdapter);
    let half_float = renderer(TextureFormat::Rgba16Float);
    assert_eq!(kind(Offscreen::new(&half_float, SIZE)), ErrorKind::InvalidInput);

    let (mut renderer, state) = (renderer(TextureFormat::Rgba8Unorm), state_at(&scene(""), 0.0));
    assert_eq!(kind(Offscreen::new(&renderer, [0, 9])), ErrorKind::InvalidInput);
    let frame = FrameDesc::new(state.scene.camera, [8, 16]).unwrap();
    let drawn = Offscreen::new(&renderer, SIZE).unwrap().draw(&mut renderer, &state, &frame);
    assert_eq!(kind(drawn), ErrorKind::InvalidInput);
    assert_eq!(kind(renderer.with_shaders(&|_| Some("fn broken( {".into()))), ErrorKind::Gpu);
}

fn no_back_ends() -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = wgpu::Backends::empty();
    wgpu::Instance::new(descriptor)
}

#[test]
fn a_device_that_is_lost_within_an_animation_is_an_error_and_leaves_no_file() {
    let (folder, state) = (tempfile::tempdir().unwrap(), state_at(&scene(""), 0.0));
    let mut renderer = renderer(TextureFormat::Rgba8Unorm);
    let mut target = Offscreen::new(&renderer, SIZE).unwrap();
    let frame = FrameDesc::new(state.scene.camera, SIZE).unwrap();
    let encoder = AnimationEncoder::new(folder.path().join("a.gif"), SIZE, Some(3), 30.0).unwrap();
    let written = encoder.write(|index| {
        if index == 1 {
            renderer.device().destroy();
        }
        target.draw(&mut renderer, &state, &frame)?;
        target.read_back()
    });
    let kinds = [
        kind(written),
        kind(target.read_back()),
        kind(Offscreen::new(&renderer, SIZE)),
        kind(renderer.set_assets(Assets::default())),
        kind(Renderer::new(renderer.device(), renderer.queue(), renderer.format())),
    ];
    assert_eq!(kinds, [ErrorKind::DeviceLost; 5]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
