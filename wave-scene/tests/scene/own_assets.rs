//! A scene's own images: its sky, and the example that uses every kind.

#[path = "../../examples/own_assets/images.rs"]
mod images;

use crate::state_at;
use wave_core::glam::{DVec3, Vec3};
use wave_core::look::{ContactSource, Green, Style, Tier};
use wave_io::Scene;
use wave_scene::image::{ImageBuffer, Rgb, Rgb32FImage};
use wave_scene::{Assets, FrameDesc, Offscreen, Renderer, gpu};

/// Draws scenes as linear radiance.
fn painter(size: [u32; 2]) -> impl FnMut(&Scene) -> Rgb32FImage {
    let format = wgpu::TextureFormat::Rgba32Float;
    let (device, queue) = gpu::open(&gpu::best_adapter_for(format).unwrap()).unwrap();
    let mut renderer = Renderer::new(&device, &queue, format).unwrap();
    let mut target = Offscreen::new(&renderer, size).unwrap();
    move |scene| {
        let mut frame = FrameDesc::new(scene.camera, size).unwrap();
        frame.linear = true;
        renderer.set_assets(Assets::load(scene).unwrap()).unwrap();
        target.draw(&mut renderer, &state_at(scene, 6.0), &frame).unwrap();
        target.read_back().unwrap().into_rgb32f()
    }
}

#[test]
fn each_face_of_a_cube_map_is_the_backdrop_in_its_direction_and_is_reflected() {
    let folder = tempfile::tempdir().unwrap();
    let faces = ImageBuffer::from_fn(6, 1, |face, _| Rgb([1.0 + face as f32, 0.0, 0.0]));
    faces.save(folder.path().join("cube.exr")).unwrap();
    let text = "format = 2\nsky = { cube = 'cube.exr', haze = 0 }\n[look]\ntier = 'low'\n\
                realistic.gloss = [{ at = 0, opacity = 1 }]";
    let (mut scene, mut draw) = (Scene::parse(text, folder.path()).unwrap(), painter([9; 2]));
    for (direction, face) in [(DVec3::X, 1.0), (-DVec3::X, 2.0), (-DVec3::Z, 5.0), (DVec3::Z, 6.0)]
    {
        // The sky, and then the mirror that the gloss ramp makes of flat water.
        for slope in [0.4, -0.4] {
            scene.camera.target = scene.camera.eye + direction + slope * DVec3::Y;
            let seen = Vec3::from(draw(&scene)[(4, 4)].0);
            assert!(seen.abs_diff_eq(face * Vec3::X, 0.03), "{direction} {slope}: {seen}");
        }
    }
}

#[test]
fn each_of_the_examples_settings_shows_in_its_picture() {
    let folder = tempfile::tempdir().unwrap();
    let mut example = Scene::load(images::write_scene(folder.path(), 64).unwrap()).unwrap();
    assert_eq!(example.warnings(), [""; 0]);
    (example.tier, example.start) = (Tier::Low, Some(6.0));
    let mut draw = painter([96, 54]);
    let changes: [(_, fn(&mut Scene)); 7] = [
        ("green", |scene| scene.look.detail.layers[0].green = Green::Down),
        ("contact", |scene| scene.look.foam.contact_source = ContactSource::Objects),
        ("peaks", |scene| scene.look.foam.peak_threshold = 1.0),
        ("noise", |scene| scene.sea.physics = wave_core::Physics::V1),
        ("sky", |scene| scene.images.panorama = None),
        ("gloss", |scene| scene.look.realistic.gloss.clear()),
        ("mask", |scene| scene.look.realistic.mask_angle = 90.0),
    ];
    for (style, changes) in [(Style::Realistic, &changes[..]), (Style::Cartoon, &changes[..5])] {
        example.look.style = style;
        let picture = draw(&example);
        assert!(picture.iter().all(|value| value.is_finite()) && picture == draw(&example));
        for (name, change) in changes {
            let mut changed = example.clone();
            change(&mut changed);
            assert!(draw(&changed) != picture, "{name} in {style:?}");
        }
    }
}
