//! Device loss is an error, and a new device gives the same results.

use crate::harness::{StageHarness, attachment};
use crate::{SIZE, noon, tile};
use glam::{DVec2, DVec3, dvec3};
use wave_core::look::{Look, Tier};
use wave_core::{Sea, SeaDesc};
use wave_gpu::stage::{Stage, Water};
use wave_gpu::{
    Error, ErrorKind, Host, Materials, Query, Sampler, SamplerStage, Target, WaterRenderer,
    Whitewater, unless_lost,
};
use wgpu::{Backends, TextureFormat};

const FORMAT: TextureFormat = TextureFormat::Rgba16Float;

#[track_caller]
fn assert_lost<T>(outcome: Result<T, Error>) {
    let error = outcome.err().expect("the device is lost");
    assert_eq!(error.kind(), ErrorKind::DeviceLost);
    assert!(error.is_device_lost() && error.to_string().starts_with("device was lost"), "{error}");
}

fn backends() -> impl Iterator<Item = Backends> {
    [Backends::PRIMARY].into_iter().chain(cfg!(target_os = "linux").then_some(Backends::GL))
}

#[test]
fn a_sampler_refuses_and_another_takes_over() {
    let sea = Sea::new(&SeaDesc::from_wind(6.0)).unwrap();
    let (surface, points) = (sea.at(3.0).unwrap(), [DVec2::ONE]);
    for backends in backends().flat_map(|backends| [backends; 2]) {
        let (device, queue) =
            crate::harness::open_device(backends, wgpu::Limits::downlevel_defaults());
        let mut sampler = Sampler::new(&device, &queue, SamplerStage::Compute).unwrap();
        let mut heights = [7.0];
        sampler.height_into(&surface, &points, &mut heights).unwrap();
        assert_eq!(heights, [surface.height(points[0])]);
        let mut encoder = device.create_command_encoder(&Default::default());
        let pending = sampler.record(&mut encoder, Query::Height, &surface, &points).unwrap();

        device.destroy();
        assert_lost(pending.take());
        assert_lost(sampler.record(&mut encoder, Query::Height, &surface, &points));
        assert_lost(sampler.height_into(&surface, &[DVec2::ZERO], &mut heights));
        assert_eq!(heights, [surface.height(points[0])]);
        assert_lost(Sampler::new(&device, &queue, SamplerStage::Vertex));
    }
}

#[test]
fn a_stage_and_a_renderer_refuse_and_others_take_over() {
    let (sea, look) = (Sea::new(&SeaDesc::from_wind(6.0)).unwrap(), Look::default());
    let surface = sea.at(3.0).unwrap();
    let (mut frame, mut water) =
        (noon(dvec3(0.0, 5.0, 20.0), DVec3::ZERO), Water::new(&surface, &look));
    water.tier = Tier::Low;
    frame.water = Some(water);

    let mut harness = StageHarness::new(Backends::PRIMARY, FORMAT);
    let before = harness.render(&frame).unwrap();
    let StageHarness { device, queue, stage, .. } = &mut harness;
    let target = Target::new(FORMAT, TextureFormat::Depth32Float);
    let mut renderer = WaterRenderer::new(device, target, Tier::Low).unwrap();
    let view = attachment(device, SIZE, FORMAT, 1).create_view(&Default::default());
    let depth = attachment(device, SIZE, TextureFormat::Depth32Float, 1);
    let encoder = &mut device.create_command_encoder(&Default::default());

    device.destroy();
    assert_lost(stage.render(device, queue, encoder, &frame, &view));
    assert_lost(stage.add_model(device, queue, &tile([1.0; 3])));
    assert_lost(renderer.prepare(
        queue,
        encoder,
        &surface,
        &frame.view,
        &look,
        &Host::new(view.texture(), &depth),
    ));
    assert_lost(Stage::new(device, FORMAT));
    assert_lost(WaterRenderer::new(device, target, Tier::Low));
    assert_lost(Materials::new(device, Tier::Low));
    assert_lost(Whitewater::new(device, target, Tier::Low));
    drop((renderer, harness));
    assert!(
        StageHarness::new(Backends::PRIMARY, FORMAT).render(&frame).unwrap().texels
            == before.texels
    );
}

#[test]
fn a_loss_within_a_frame_is_an_error_and_any_other_panic_is_a_panic() {
    for backends in backends() {
        let (device, _queue) =
            crate::harness::open_device(backends, wgpu::Limits::downlevel_defaults());
        assert_eq!(unless_lost(&device, || 7), Ok(7));
        let own =
            std::panic::AssertUnwindSafe(|| unless_lost(&device, || panic!("the host's own")));
        assert_eq!(
            std::panic::catch_unwind(own).unwrap_err().downcast_ref(),
            Some(&"the host's own")
        );
        assert_lost(unless_lost(&device, || {
            device.destroy();
            // wgpu panics at this.
            attachment(&device, SIZE, FORMAT, 1).create_view(&Default::default())
        }));
    }
}
