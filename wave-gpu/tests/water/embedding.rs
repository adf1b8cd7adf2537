//! The water inside a host's frame: targets, cameras and resources.

use std::cell::Cell;

use glam::camera::rh::proj::directx;
use glam::{DVec3, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles, dvec3, vec3};
use wave_core::look::{DetailKind, Reflections, Style, Tier};
use wave_core::{SeaDesc, Wave};
use wave_gpu::{DebugView, SkyImage, Target, View, WaterRenderer};
use wgpu::{Backends, TextureFormat, TextureFormat::*};

use crate::harness::{Picture, read};
use crate::water_harness::WaterHarness;
use crate::{SIZE, ocean, sea, view};

fn harbour_view() -> View {
    view(dvec3(9.0, 5.0, 4.0), DVec3::ZERO, 50.0)
}

/// Small waves over a pale bed, round a post.
fn harbour(mut harness: WaterHarness, view: &View) -> Picture {
    harness.blocks = vec![
        (dvec3(-20.0, -3.0, -20.0), dvec3(20.0, -2.0, 20.0), vec3(0.6, 0.5, 0.3)),
        (dvec3(-0.5, -3.0, -0.5), dvec3(0.5, 2.0, 0.5), vec3(0.5, 0.1, 0.1)),
    ];
    harness.look.realistic.glitter = 0.0;
    harness.render(&sea(&SeaDesc::from_wind(5.0)).at(4.0).unwrap(), view)
}

fn target(colour: TextureFormat, depth: TextureFormat, samples: u32) -> Target {
    let mut target = Target::new(colour, depth);
    target.samples = samples;
    target
}

#[test]
fn every_kind_of_target_and_depth_gives_the_same_picture() {
    let (reversed, harness) =
        (harbour_view(), |target| WaterHarness::on(Backends::PRIMARY, target, Tier::Medium));
    let expected = harbour(WaterHarness::hdr(Tier::Medium), &reversed);
    // The far plane cuts the sea at 150 m, and the water must carry on to the horizon.
    let standard = View::new(
        reversed.eye,
        reversed.rotation,
        directx::perspective(50_f32.to_radians(), 16.0 / 9.0, 0.1, 150.0),
    )
    .unwrap();
    assert!(
        harbour(harness(target(Rgba16Float, Depth24PlusStencil8, 1)), &standard)
            .difference(&expected)
            < 0.003
    );
    assert!(
        harbour(harness(target(Rgba16Float, Depth32Float, 4)), &reversed).difference(&expected)
            < 0.02
    );

    let mut srgb = harbour(harness(target(Rgba8UnormSrgb, Depth32Float, 1)), &reversed);
    srgb.texels.iter_mut().for_each(|texel| {
        *texel =
            texel.map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
    });
    assert!(srgb.difference(&expected) < 0.005);
}

#[test]
#[cfg(target_os = "linux")]
fn gl_draws_what_the_primary_back_end_does() {
    for (tier, style) in
        [(Tier::Low, Style::Realistic), (Tier::Low, Style::Cartoon), (Tier::High, Style::Realistic)]
    {
        let [gl, primary] = [Backends::GL, Backends::PRIMARY].map(|backends| {
            let mut harness =
                WaterHarness::on(backends, target(Rgba16Float, Depth32Float, 1), tier);
            harness.look.style = style;
            harbour(harness, &harbour_view())
        });
        assert!(gl.difference(&primary) < 0.015, "{tier:?} {style:?}: {}", gl.difference(&primary));
    }
}

#[test]
fn orthographic_and_off_axis_cameras_see_the_surface_along_their_own_rays() {
    let (mut harness, sea) = (WaterHarness::new(Rgba32Float, Tier::High), sea(&ocean()));
    let (surface, screen) = (sea.at(2.0).unwrap(), harness.screen(SIZE));
    let camera = view(dvec3(6.0, 12.0, 3.0), DVec3::ZERO, 50.0);
    for projection in [
        directx::orthographic(-8.0, 8.0, -4.5, 4.5, 0.0, 100.0),
        directx::orthographic(2.0, 18.0, -4.5, 4.5, 100.0, -50.0),
        Mat4::from_translation(vec3(0.8, -0.4, 0.0)) * camera.projection,
    ] {
        let view = View::new(camera.eye, camera.rotation, projection).unwrap();
        let picture = harness
            .render_with(&screen, &surface, &view, &screen.host(Some(DebugView::Position)))
            .unwrap();
        for (index, texel) in picture.texels.iter().enumerate() {
            let pixel = (view.to_clip().project_point3(texel.xyz()).xy() * Vec2::new(0.5, -0.5)
                + 0.5)
                * Vec2::new(128.0, 72.0);
            assert!(
                texel.w == 1.0
                    && pixel.distance(Vec2::new((index % 128) as f32, (index / 128) as f32) + 0.5)
                        < 0.05
            );
            let at = view.eye + texel.xyz().as_dvec3();
            let error = (at.y - surface.height(at.xz())).abs();
            assert!(error < 0.1, "{error} at {texel} with {projection}");
        }
    }
}

#[test]
fn two_views_in_one_frame_one_submerged_and_resized_equal_their_solo_renders() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Medium), sea(&ocean()));
    let surface = sea.at(6.0).unwrap();
    let submerged = view(dvec3(500.0, -4.0, 0.0), dvec3(400.0, 30.0, 90.0), 70.0);
    let views = [harbour_view(), submerged];
    let screens = [harness.screen(SIZE), harness.screen([51, 77])];

    let mut encoder = harness.device.create_command_encoder(&Default::default());
    for (view, screen) in views.iter().zip(&screens) {
        harness.water = harness.water.fork();
        harness.record(&mut encoder, screen, &surface, view, &screen.host(None)).unwrap();
    }
    harness.queue.submit([encoder.finish()]);
    for (view, screen) in views.iter().zip(&screens) {
        let together = harness.read(screen);
        // One renderer serves both now, so it is resized in between.
        assert!(
            harness.render_with(screen, &surface, view, &screen.host(None)).unwrap().texels
                == together.texels
        );
    }
}

#[test]
fn motion_vectors_follow_the_water_and_the_camera() {
    let mut moving = Target::new(Rgba32Float, Depth32Float);
    moving.motion = true;
    let (mut harness, sea) = (
        WaterHarness::on(Backends::PRIMARY, moving, Tier::Medium),
        sea(&SeaDesc::default().wave(Wave::new(30.0).amplitude(1.0))),
    );
    let (screen, before, now) = (harness.screen(SIZE), sea.at(1.0).unwrap(), sea.at(1.02).unwrap());
    let views = [0.0, 0.05].map(|z| view(dvec3(0.0, 8.0, 8.0 + z), DVec3::ZERO, 40.0));
    let host = screen.host(Some(DebugView::Position));
    harness.render_with(&screen, &before, &views[0], &host).unwrap();
    let positions = harness.render_with(&screen, &now, &views[1], &host).unwrap();
    let on_screen = |view: &View, at: DVec3| {
        view.to_clip().project_point3((at - view.eye).as_vec3()).xy() * Vec2::new(0.5, -0.5)
    };
    for (position, motion) in positions
        .texels
        .iter()
        .zip(read(&harness.device, &harness.queue, &screen.motion).texels)
        .step_by(97)
    {
        let at = views[1].eye + position.xyz().as_dvec3();
        let water = now.sample(at.xz());
        let was = at + before.sample_rest(water.rest).position - water.position;
        let expected = on_screen(&views[1], at) - on_screen(&views[0], was);
        assert!(motion.xy().distance(expected) < 1e-4, "{motion} against {expected}");
    }
}

thread_local!(static CREATED: Cell<usize> = const { Cell::new(0) });

/// Counts this thread's texture and pipeline creations in wgpu's log.
struct Counter;

impl log::Log for Counter {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("wgpu_core::device")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let message = record.args().to_string();
            let created = ["create_texture(", "create_render_pipeline", "create_compute_pipeline"];
            CREATED.set(
                CREATED.get() + usize::from(created.iter().any(|call| message.contains(call))),
            );
        }
    }

    fn flush(&self) {}
}

#[test]
fn a_steady_frame_makes_no_pipeline_or_texture_and_1080p_fits_the_budget() {
    log::set_logger(&Counter).unwrap();
    let (mut harness, sea) = (WaterHarness::hdr(Tier::High), sea(&ocean()));
    let screen = harness.screen([1920, 1080]);
    log::set_max_level(log::LevelFilter::Trace);
    let created = [0.0, 0.02, 0.04].map(|time| {
        let mut encoder = harness.device.create_command_encoder(&Default::default());
        CREATED.set(0);
        harness
            .record(
                &mut encoder,
                &screen,
                &sea.at(time).unwrap(),
                &view(dvec3(time, 5.0, 9.0), DVec3::ZERO, 50.0),
                &screen.host(None),
            )
            .unwrap();
        CREATED.get()
    });
    log::set_max_level(log::LevelFilter::Off);
    assert!(created[0] > 0 && created[1..] == [0, 0], "{created:?}");
    assert!((8 * 1920 * 1080..150_000_000).contains(&harness.water.memory()));
}

#[test]
fn unsupported_settings_are_errors_that_name_them() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Low), sea(&SeaDesc::default()));
    for (target, setting) in [
        (target(Rgba8Uint, Depth32Float, 1), "colour"),
        (target(Bc1RgbaUnorm, Depth32Float, 1), "colour"),
        (target(Rgba16Float, Rgba16Float, 1), "depth"),
        (target(Rgba16Float, Depth32FloatStencil8, 1), "depth"),
        (target(Rgba16Float, Depth32Float, 3), "samples"),
        (target(Rgba32Float, Depth32Float, 4), "samples"),
    ] {
        assert_eq!(
            WaterRenderer::new(&harness.device, target, Tier::Low).err().unwrap().field(),
            setting
        );
    }

    let (screen, small) = (harness.screen(SIZE), harness.screen([8; 2]));
    let refused = |harness: &mut WaterHarness, edit: &dyn Fn(&mut wave_gpu::Host<'_>)| {
        let mut host = screen.host(None);
        edit(&mut host);
        harness
            .render_with(&screen, &sea.at(0.0).unwrap(), &harbour_view(), &host)
            .err()
            .unwrap()
            .field()
    };
    assert_eq!(refused(&mut harness, &|host| host.depth = host.colour), "depth");
    assert_eq!(
        refused(&mut harness, &|host| host.sky = Some(SkyImage::Cube(small.colour.clone()))),
        "sky"
    );
    assert_eq!(
        refused(&mut harness, &|host| host.shadow =
            Some(wave_gpu::ShadowMap::new(host.colour, Mat4::IDENTITY))),
        "shadow"
    );
    assert_eq!(refused(&mut harness, &|host| host.sun_direction = Vec3::ZERO), "sun_direction");
    assert_eq!(refused(&mut harness, &|host| host.fog_density = f32::NAN), "fog_density");
    harness.look.detail.kind = DetailKind::Maps;
    assert_eq!(refused(&mut harness, &|_| {}), "kind");
    harness.look.reflections = Reflections::Planar;
    assert_eq!(refused(&mut harness, &|_| {}), "mirror");
    (harness.look.reflections, harness.look.foam.lifetime) = (Reflections::Screen, 0.0);
    assert_eq!(refused(&mut harness, &|_| {}), "lifetime");
}
