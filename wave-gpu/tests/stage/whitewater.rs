//! Spray and waterfalls, drawn alone by a custom host.

use glam::camera::rh::proj::directx;
use glam::{DQuat, DVec3, Vec3, dvec2, dvec3};
use wave_core::float::State;
use wave_core::look::{GreyImage, Look, Style, Tier};
use wave_core::mesh::Solid;
use wave_core::site::{Edge, HeightMap, River, RiverPoint, SiteDesc};
use wave_core::{Physics, Sea, SeaDesc, Spectrum, Wave};
use wave_gpu::{Host, Object, ObjectShape, Target, View, Whitewater};
use wgpu::TextureFormat::{Depth32Float, Rgba16Float, Rgba32Float};
use wgpu::{Backends, LoadOp};

use crate::harness::{Picture, attachment, open_device, read};
use crate::{beach, calm, sea_with_site};

const SIZE: [u32; 2] = [128, 96];

struct WhitewaterHarness {
    device: wgpu::Device,
    queue: wgpu::Queue,
    whitewater: Whitewater,
    samples: u32,
    look: Look,
    view: View,
    /// How far from the eye a wall stands, if there is one.
    wall: Option<f32>,
}

impl WhitewaterHarness {
    fn new(backends: Backends, tier: Tier, samples: u32) -> Self {
        let (device, queue) = open_device(backends, wgpu::Limits::downlevel_webgl2_defaults());
        let mut target = Target::new(Rgba16Float, Depth32Float);
        target.samples = samples;
        let (whitewater, view) = (
            Whitewater::new(&device, target, tier).unwrap(),
            look_at(dvec3(0.0, 8.0, 20.0), DVec3::ZERO),
        );
        Self { device, queue, whitewater, samples, look: Look::default(), view, wall: None }
    }

    fn high() -> Self {
        Self::new(Backends::PRIMARY, Tier::High, 1)
    }

    /// Renders on transparent black, so that alpha is coverage.
    fn render(&mut self, sea: &Sea, time: f64, objects: &[Object]) -> Picture {
        let [colour, depth, resolved] =
            [(Rgba16Float, self.samples), (Depth32Float, self.samples), (Rgba16Float, 1)]
                .map(|(format, samples)| attachment(&self.device, SIZE, format, samples));
        let mut host = Host::new(&colour, &depth);
        host.objects = Some(objects);
        let views =
            [&colour, &depth, &resolved].map(|texture| texture.create_view(&Default::default()));
        let far = f32::from(!self.view.is_reversed_z());
        let load = LoadOp::Clear(
            self.wall.map_or(far, |range| self.view.projection.project_point3(-range * Vec3::Z).z),
        );
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &views[1],
                depth_ops: Some(wgpu::Operations { load, ..Default::default() }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let surface = sea.at(time).unwrap();
        self.whitewater
            .prepare(&self.queue, &mut encoder, &surface, &self.view, &self.look, &host)
            .unwrap();
        let resolve_target = (self.samples > 1).then_some(&views[2]);
        let target = wgpu::RenderPassColorAttachment {
            view: &views[0],
            depth_slice: None,
            resolve_target,
            ops: Default::default(),
        };
        let color_attachments = &[Some(target)];
        self.whitewater.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments,
            ..Default::default()
        }));
        self.queue.submit([encoder.finish()]);
        let picture =
            read(&self.device, &self.queue, if self.samples > 1 { &resolved } else { &colour });
        assert!(picture.texels.iter().all(|texel| texel.is_finite() && texel.min_element() >= 0.0));
        picture
    }

    /// The mean coverage round a world position, over a few pixels.
    fn coverage_at(&self, picture: &Picture, point: DVec3) -> f32 {
        let clip = self.view.to_clip().project_point3((point - self.view.eye).as_vec3());
        let taps = (0..25).map(|tap| [tap % 5, tap / 5].map(|step| 0.01 * (step - 2) as f32));
        taps.map(|[x, y]| picture.at(0.5 + 0.5 * clip.x + x, 0.5 - 0.5 * clip.y + y).w).sum::<f32>()
            / 25.0
    }
}

fn look_at(eye: DVec3, target: DVec3) -> View {
    View::look_at(eye, target, 50.0, 4.0 / 3.0).unwrap()
}

/// The summed coverage in pixels, of the left half and of the right.
fn coverage(picture: &Picture) -> [f32; 2] {
    let halves = || picture.texels.chunks(picture.width / 2);
    [0, 1].map(|side| halves().skip(side).step_by(2).flatten().map(|texel| texel.w).sum())
}

fn total(picture: &Picture) -> f32 {
    coverage(picture).iter().sum()
}

fn gale() -> Sea {
    Sea::new(&SeaDesc::default().spectrum(Spectrum::wind(20.0, None).choppiness(1.4).waves(32)))
        .unwrap()
}

/// Four metres long, and two wide and high.
fn barge() -> ObjectShape {
    ObjectShape::new(wave_core::mesh::Solid::cuboid(dvec3(4.0, 2.0, 2.0)).unwrap().mesh().corners())
        .unwrap()
}

#[test]
fn a_still_of_a_gale_has_the_spray_that_any_frame_rate_leads_to() {
    let (mut harness, sea) = (WhitewaterHarness::high(), gale());
    harness.view = look_at(dvec3(0.0, 14.0, 30.0), DVec3::ZERO);
    let still = harness.render(&sea, 50.0, &[]);
    assert!(total(&still) > 3.0, "{}", total(&still));
    for rate in [3, 25] {
        let frames = (0..=2 * rate).map(|frame| 48.0 + f64::from(frame) / f64::from(rate));
        assert!(
            frames.map(|time| harness.render(&sea, time, &[])).last().unwrap().texels
                == still.texels
        );
    }

    harness.wall = Some(3.0);
    assert_eq!(total(&harness.render(&sea, 50.0, &[])), 0.0, "a wall hides it");
    (harness.wall, harness.look.effects.spray) = (None, 0.0);
    assert_eq!(total(&harness.render(&sea, 50.0, &[])), 0.0);
    harness.look.effects.spray = 1.0;
    harness.render(&Sea::new(&SeaDesc::from_wind(3.5)).unwrap(), 50.0, &[]);
    assert!(harness.whitewater.is_empty(), "nothing breaks in a light breeze");
}

#[test]
fn shore_waves_throw_spray_where_they_break_and_nowhere_else() {
    let sea = beach(&SeaDesc::default().spectrum(Spectrum::jonswap(1.5, 12.0).waves(8)));
    let mut harness = WhitewaterHarness::high();
    // From straight above: the shore runs down the middle, with the land on the right.
    let mut spray_round = |x: f64| {
        harness.view = look_at(dvec3(x, 45.0, 0.0), dvec3(x, 0.0, 0.0));
        [0.0, 3.0, 6.0, 9.0]
            .map(|time| coverage(&harness.render(&sea, time, &[])))
            .into_iter()
            .fold([0.0; 2], |a, b| [a[0] + b[0], a[1] + b[1]])
    };
    // The waves run 7 m up the beach, and spray flies a little further.
    let [surf, land] = spray_round(10.0);
    assert!(surf > 1.0 && land == 0.0, "{surf} {land}");
    assert_eq!(spray_round(-150.0), [0.0; 2]);
}

#[test]
fn hulls_throw_spray_from_the_bow_and_on_impact() {
    let (mut harness, sea, shape) = (WhitewaterHarness::high(), calm(), barge());
    harness.view = look_at(dvec3(0.0, 14.0, 0.0), DVec3::ZERO);
    let mut time = 0.0;
    let mut spray = |height: f64, velocity: DVec3| {
        let state = State { velocity, ..State::at(height * DVec3::Y, DQuat::IDENTITY) };
        time += 10.0;
        harness.render(&sea, time, &[Object::new(1, &shape, state)])
    };
    assert_eq!(total(&spray(0.0, DVec3::ZERO)), 0.0);
    assert_eq!(total(&spray(0.0, DVec3::X)), 0.0, "a slow boat only pushes the water");
    assert_eq!(total(&spray(3.0, 6.0 * DVec3::X)), 0.0, "it is in the air");
    let [stern, bow] = coverage(&spray(0.0, 3.5 * DVec3::X));
    assert!(bow > 10.0 && bow > 4.0 * stern, "{stern} {bow}");
    let [left, right] = coverage(&spray(-0.5, -5.0 * DVec3::Y));
    assert!(left.min(right) > 10.0, "{left} {right}");
}

#[test]
fn the_submerged_half_of_a_split_view_has_no_spray() {
    let (mut harness, shape) = (WhitewaterHarness::high(), barge());
    harness.view = look_at(dvec3(0.0, 1e-3, 7.0), dvec3(0.0, 1e-3, 0.0));
    let state = State { velocity: 6.0 * DVec3::X, ..State::at(DVec3::ZERO, DQuat::IDENTITY) };
    let picture = harness.render(&calm(), 10.0, &[Object::new(1, &shape, state)]);
    let rows = |rows: std::ops::Range<usize>| {
        picture.texels[rows.start * picture.width..rows.end * picture.width]
            .iter()
            .map(|texel| texel.w)
            .sum::<f32>()
    };
    assert!(rows(0..48) > 10.0 && rows(50..96) == 0.0, "{} {}", rows(0..48), rows(50..96));
}

/// Runs along +Z, and drops from 8 m to 2 m between z = -1 and 1.
fn waterfall() -> Sea {
    let point = |z, level| RiverPoint::new(dvec2(0.0, z), 6.0).level(level).speed(2.0);
    let points = vec![point(-20.0, 8.0), point(-1.0, 8.0), point(1.0, 2.0), point(20.0, 2.0)];
    sea_with_site(&SeaDesc::default(), &SiteDesc::default().river(River::spline(points)).cell(0.25))
}

#[test]
fn a_fall_has_a_sheet_a_ring_and_mist_in_every_host() {
    let (sea, other) =
        (waterfall(), if cfg!(target_os = "linux") { Backends::GL } else { Backends::PRIMARY });
    let standard = directx::perspective(0.87, 4.0 / 3.0, 0.1, 500.0);
    let flat = directx::orthographic(-10.0, 10.0, -7.5, 7.5, 0.0, 100.0);
    for (backends, tier, samples, style, projection) in [
        (Backends::PRIMARY, Tier::High, 4, Style::Realistic, standard),
        (other, Tier::Low, 1, Style::Cartoon, flat),
    ] {
        let mut harness = WhitewaterHarness::new(backends, tier, samples);
        harness.view = look_at(dvec3(0.0, 5.0, 18.0), dvec3(0.0, 5.0, 0.0));
        (harness.view.projection, harness.look.style) = (projection, style);
        (harness.look.effects.spray, harness.look.effects.mist) = (0.0, 0.0);
        let bare = harness.render(&sea, 5.0, &[]);
        assert!(harness.coverage_at(&bare, dvec3(0.0, 5.0, 0.0)) > 0.7, "{style:?}");
        for clear in [dvec3(5.5, 5.0, 0.0), dvec3(0.0, 9.5, 0.0), dvec3(0.0, -0.5, 0.0)] {
            assert_eq!(harness.coverage_at(&bare, clear), 0.0, "{style:?} {clear}");
        }
        assert!(harness.render(&sea, 5.2, &[]).difference(&bare) > 0.002, "it should fall");

        harness
            .whitewater
            .set_falls_image(&harness.queue, Some(&GreyImage::new([1, 1], vec![65535]).unwrap()));
        assert_eq!(harness.render(&sea, 5.0, &[]).texels == bare.texels, tier == Tier::Low);
        harness.look.effects.mist = 2.0;
        let mist = total(&harness.render(&sea, 5.0, &[])) - total(&bare);
        assert!(mist > 10.0, "{style:?} {mist}");

        // From above, with a floor at the foot's level.
        (harness.look.effects.mist, harness.wall) = (0.0, Some(16.0));
        harness.view = look_at(dvec3(0.0, 18.0, 3.0), dvec3(0.0, 0.0, 3.0));
        harness.view.projection = projection;
        let ring = harness.render(&sea, 5.0, &[]);
        let [near, far] = [3.0, 9.0].map(|z| harness.coverage_at(&ring, dvec3(0.0, 2.0, z)));
        assert!(near > 0.5 && far < 0.02, "{style:?} {near} {far}");
        harness.look.effects.falls = 0.0;
        assert_eq!(total(&harness.render(&sea, 5.0, &[])), 0.0);
    }
}

#[test]
fn a_target_that_cannot_be_blended_is_refused() {
    let (device, _) = open_device(Backends::PRIMARY, wgpu::Limits::downlevel_defaults());
    let refused = Whitewater::new(&device, Target::new(Rgba32Float, Depth32Float), Tier::Low);
    assert_eq!(refused.err().unwrap().field(), "colour");
}

#[test]
fn on_a_coast_rollers_lie_on_the_fronts_that_break_and_waves_burst_on_a_wall() {
    let swell = Wave::with_period(10.0).amplitude(0.9);
    let coast = |height: fn(f64) -> f64| {
        let (origin, extent) = (dvec2(-150.0, -10.0), dvec2(200.0, 20.0));
        let bed = HeightMap::from_fn([201, 3], origin, extent, |at| height(at.x)).unwrap();
        let site = SiteDesc::default().bed(bed).edge(Edge::Extend);
        let sea = Sea::new(&SeaDesc::default().physics(Physics::V2).wave(swell)).unwrap();
        sea.with_site(&site, &mut |_| ()).unwrap()
    };
    let (mut harness, beach) = (WhitewaterHarness::high(), coast(|x| x / 20.0));
    harness.view = look_at(dvec3(-30.0, 45.0, 9.0), dvec3(-30.0, 0.0, 0.0));
    harness.look.effects.spray = 0.0;
    let mut fronts = 0;
    for (style, time) in [Style::Realistic, Style::Cartoon].into_iter().zip([2.0, 7.0]) {
        harness.look.style = style;
        let (picture, surface) = (harness.render(&beach, time, &[]), beach.at(time).unwrap());
        for point in (-55..-12).map(|x| dvec2(f64::from(x), 0.0)) {
            let (breaker, at) = (surface.breaker(point), surface.sample(point).position);
            if breaker.broken > 0.95 && (0.1..0.3).contains(&breaker.phase) {
                assert!(harness.coverage_at(&picture, at) > 0.5, "no roller at {point}");
                fronts += 1;
            } else if breaker.phase.abs() > 1.2 {
                assert_eq!(harness.coverage_at(&picture, at), 0.0, "a roller at {point}");
            }
        }
    }
    assert!(fronts > 0);

    let cliff = coast(|x| (3.0 * x).clamp(-15.0, 9.0));
    (harness.look, harness.view) = (Look::default(), look_at(dvec3(-25.0, 4.0, 0.0), DVec3::Y));
    let moments = (0..10).map(f64::from).map(|time| {
        let rising = cliff.at(time).unwrap().sample(dvec2(-1.0, 0.0)).velocity.y;
        (rising, total(&harness.render(&cliff, time + 0.5, &[])))
    });
    let mut moments: Vec<_> = moments.collect();
    moments.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(moments[0].1 == 0.0 && moments[9].1 > 20.0, "{moments:?}");
}

#[test]
fn rain_falls_in_the_air_and_specks_drift_in_the_water_but_neither_in_a_dry_room() {
    let (mut harness, sea) = (WhitewaterHarness::high(), calm());
    let shape =
        ObjectShape::dry(Solid::cuboid(DVec3::splat(20.0)).unwrap().mesh().corners()).unwrap();
    let room = [Object::new(0, &shape, State::at(DVec3::ZERO, DQuat::IDENTITY))];
    for (height, rain, specks, is_seen) in [
        (3.0, 0.0, 1.0, false),
        (3.0, 10.0, 0.0, true),
        (-3.0, 10.0, 0.0, false),
        (-3.0, 0.0, 1.0, true),
    ] {
        harness.view = look_at(DVec3::Y * height, dvec3(9.0, height, 0.0));
        (harness.look.effects.rain, harness.look.underwater.specks) = (rain, specks);
        assert_eq!(
            total(&harness.render(&sea, 1.0, &[])) > 1.0,
            is_seen,
            "{height} {rain} {specks}"
        );
        assert_eq!(total(&harness.render(&sea, 1.0, &room)), 0.0);
    }
}

#[test]
fn a_hull_under_way_leaves_bubbles_behind_it_and_not_ahead() {
    let (mut harness, sea) = (WhitewaterHarness::high(), calm());
    let shape =
        ObjectShape::new(Solid::cuboid(dvec3(4.0, 1.0, 1.6)).unwrap().mesh().corners()).unwrap();
    let at_rest = State::at(DVec3::ZERO, DQuat::IDENTITY);
    harness.view = look_at(dvec3(2.5, -1.0, 7.0), dvec3(2.5, -1.0, 0.0));
    harness.look.underwater.specks = 0.0;
    let mut draw = |time: f64, speed: f64| {
        let state = State { velocity: DVec3::X * speed, ..at_rest };
        coverage(&harness.render(&sea, time, &[Object::new(0, &shape, state)]))
    };
    let [behind, ahead] = draw(10.0, 1.2);
    assert!(behind > 3.0 && ahead == 0.0, "{behind} {ahead}");
    assert_eq!(draw(0.0, 0.0), [0.0; 2]);
}
