//! The generated WGSL gives the CPU's bits, in each stage and on each back end.

use std::cell::RefCell;

use glam::{DVec2, DVec3, dvec2};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use wave_core::{Sample, Sea, SeaDesc, Surface, strategy};
use wave_gpu::{Error, ErrorKind, Sampler, SamplerStage};
use wgpu::{Backends, Limits};

fn open(backends: Backends, limits: Limits) -> Result<(wgpu::Device, wgpu::Queue), Error> {
    let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
    let flags = defaults.flags - wgpu::InstanceFlags::VALIDATION;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, ..defaults });
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
        .unwrap_or_else(|error| panic!("these tests need a {backends:?} adapter: {error}"));
    println!("{}, driver {}", adapter.get_info().name, adapter.get_info().driver_info);
    wave_gpu::check_adapter(&adapter.get_info())?;
    let request = adapter
        .request_device(&wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() });
    Ok(pollster::block_on(request).unwrap())
}

fn sampler(backends: Backends, limits: Limits, stage: SamplerStage) -> Result<Sampler, Error> {
    let (device, queue) = open(backends, limits)?;
    Sampler::new(&device, &queue, stage)
}

/// Debug prints every digit and the sign of zero, so equal text is equal bits.
fn compare(sampler: &mut Sampler, surface: &Surface, points: &[DVec2]) {
    let n = points.len();
    let (mut offsets, mut heights) = (vec![DVec3::NAN; n], vec![f64::NAN; n]);
    let (mut world, mut rest) = (vec![Sample::default(); n], vec![Sample::default(); n]);
    sampler.displacement_into(surface, points, &mut offsets).unwrap();
    sampler.height_into(surface, points, &mut heights).unwrap();
    sampler.sample_into(surface, points, &mut world).unwrap();
    sampler.sample_rest_into(surface, points, &mut rest).unwrap();
    for (i, &p) in points.iter().enumerate() {
        let cpu =
            (surface.displacement(p), surface.height(p), surface.sample(p), surface.sample_rest(p));
        assert_eq!(
            format!("{:?}", (offsets[i], heights[i], world[i], rest[i])),
            format!("{cpu:?}")
        );
    }
}

fn random_seas_agree(backends: Backends, stage: SamplerStage) {
    let limits = match stage {
        SamplerStage::Compute => Limits::downlevel_defaults(),
        _ => Limits::downlevel_webgl2_defaults(),
    };
    let sampler = RefCell::new(sampler(backends, limits, stage).unwrap());
    // PROPTEST_CASES asks for a longer run.
    let cases = std::env::var("PROPTEST_CASES").map_or(32, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    };
    let test = |case: strategy::Case| {
        compare(&mut sampler.borrow_mut(), &case.surface(&case.sea()?)?, &case.points);
        Ok(())
    };
    TestRunner::new(config.clone()).run(&strategy::case(200), test).unwrap();
    TestRunner::new(config.clone()).run(&strategy::site_case(200), test).unwrap();
    TestRunner::new(config).run(&strategy::disturbed_case(200), test).unwrap();
}

#[test]
fn compute_stage_on_the_primary_back_end() {
    random_seas_agree(Backends::PRIMARY, SamplerStage::Compute);
}

#[test]
fn vertex_stage_on_the_primary_back_end() {
    random_seas_agree(Backends::PRIMARY, SamplerStage::Vertex);
}

#[test]
#[cfg(target_os = "linux")]
fn compute_stage_on_gl() {
    random_seas_agree(Backends::GL, SamplerStage::Compute);
}

#[test]
#[cfg(target_os = "linux")]
fn vertex_stage_on_gl() {
    random_seas_agree(Backends::GL, SamplerStage::Vertex);
}

#[test]
fn more_than_a_batch_keeps_its_order_and_none_is_fine() {
    let sea = Sea::from_waves(&[wave_core::Wave::new(30.0).amplitude(1.0)], 0.0, None).unwrap();
    let surface = sea.at(1.0).unwrap();
    let points: Vec<_> = (0..Sampler::BATCH + 9).map(|i| dvec2(0.37 * i as f64, 0.0)).collect();
    let (mut cpu, mut gpu) = (vec![0.0; points.len()], vec![0.0; points.len()]);
    surface.height_into(&points, &mut cpu).unwrap();
    for stage in [SamplerStage::Compute, SamplerStage::Vertex] {
        let mut sampler = sampler(Backends::PRIMARY, Limits::downlevel_defaults(), stage).unwrap();
        sampler.height_into(&surface, &points, &mut gpu).unwrap();
        assert!(cpu == gpu);
        sampler.height_into(&surface, &[], &mut []).unwrap();
    }
}

#[test]
fn answers_come_while_another_thread_polls_the_device() {
    let (device, queue) = open(Backends::PRIMARY, Limits::downlevel_defaults()).unwrap();
    let mut sampler = Sampler::new(&device, &queue, SamplerStage::Compute).unwrap();
    let sea = Sea::from_waves(&[wave_core::Wave::new(30.0).amplitude(1.0)], 0.0, None).unwrap();
    let (surface, mut height) = (sea.at(1.0).unwrap(), [f64::NAN]);
    std::thread::scope(|scope| {
        let asker = scope.spawn(|| {
            (0..500).try_for_each(|_| sampler.height_into(&surface, &[DVec2::X], &mut height))
        });
        while !asker.is_finished() {
            device.poll(wgpu::PollType::Poll).unwrap();
        }
        assert_eq!(asker.join().unwrap(), Ok(()));
    });
    assert_eq!(height, [surface.height(DVec2::X)]);
}

#[test]
fn only_nvidias_old_gl_is_refused() {
    let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
    let request = wgpu::Instance::new(defaults).request_adapter(&Default::default());
    let any = pollster::block_on(request).unwrap().get_info();
    let check = |driver: &str| {
        let (backend, driver_info) = (wgpu::Backend::Gl, driver.into());
        wave_gpu::check_adapter(&wgpu::AdapterInfo { backend, driver_info, ..any.clone() })
    };
    assert_eq!(check("3.3.0 NVIDIA 580.178.04").unwrap_err().field(), "adapter");
    assert_eq!(check("4.6.0 NVIDIA 580.178.04"), Ok(()));
    assert_eq!(check("3.3 (Core Profile) Mesa 22.3.6"), Ok(()));
}

#[test]
fn bad_requests_are_refused_by_name() {
    let webgl2 = |stage| sampler(Backends::PRIMARY, Limits::downlevel_webgl2_defaults(), stage);
    let error = webgl2(SamplerStage::Compute).err().unwrap();
    assert_eq!((error.kind(), error.field()), (ErrorKind::Unsupported, "stage"));
    let sea = Sea::new(&SeaDesc::default()).unwrap();
    let (surface, mut sampler) = (sea.at(0.0).unwrap(), webgl2(SamplerStage::Vertex).unwrap());
    assert_eq!(sampler.height_into(&surface, &[DVec2::ZERO], &mut []).unwrap_err().field(), "out");
    let error = sampler.height_into(&surface, &[DVec2::NAN], &mut [0.0]).unwrap_err();
    assert_eq!(error.to_string(), "x of point 1 must be from -1e9 to 1e9 m, got NaN");
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
}
