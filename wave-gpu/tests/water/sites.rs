//! Beaches, lakes and rivers. The harness draws no ground, so none of the water is occluded.

use glam::{DVec2, DVec3, Vec3Swizzles, Vec4, Vec4Swizzles, dvec2, dvec3};
use wave_core::look::{Style, Tier};
use wave_core::site::{Edge, HeightMap, Lake, River, RiverPoint, SiteDesc};
use wave_core::{Physics, Sea, SeaDesc, Surface, Tide, Wave};
use wave_gpu::{DebugView, View, mirror_level};
use wgpu::TextureFormat::Rgba32Float;

use crate::harness::Picture;
use crate::water_harness::WaterHarness;
use crate::{SIZE, ocean, sea, view};

fn sea_with_site(desc: &SeaDesc, site: &SiteDesc) -> Sea {
    sea(desc).with_site(&site.clone().edge(Edge::Extend), &mut |_| ()).unwrap()
}

/// It rises at 1 in 20 along x, and still water ends at x = 0.
pub fn beach(desc: &SeaDesc) -> Sea {
    let bed =
        HeightMap::from_fn([401, 41], dvec2(-300.0, -20.0), dvec2(400.0, 40.0), |at| at.x / 20.0);
    sea_with_site(desc, &SiteDesc::default().bed(bed.unwrap()))
}

/// A river along x that is smooth at 5 m, runs down rapids from x = 0 to 20, and enters a lake at 3 m.
pub fn valley() -> Sea {
    let ground = |at: DVec2| {
        (5.6 - 0.1 * at.x.clamp(0.0, 20.0)).min(0.25 * at.distance(dvec2(60.0, 0.0)) - 2.0)
    };
    let bed =
        HeightMap::from_fn([321, 161], dvec2(-60.0, -40.0), dvec2(160.0, 80.0), ground).unwrap();
    let course = [(-60.0, 5.0), (-30.0, 5.0), (0.0, 5.0), (20.0, 3.0), (35.0, 3.0), (55.0, 3.0)]
        .map(|(x, level)| RiverPoint::new(dvec2(x, 0.0), 12.0).level(level).speed(1.5));
    let outline = [(36.0, -24.0), (84.0, -24.0), (84.0, 24.0), (36.0, 24.0)].map(DVec2::from);
    let site = SiteDesc::default()
        .bed(bed)
        .lake(Lake::new(3.0, outline.into()))
        .river(River::spline(course.into()));
    sea_with_site(&SeaDesc::default().level(-50.0), &site)
}

fn render(harness: &mut WaterHarness, surface: &Surface, view: &View, debug: DebugView) -> Picture {
    let screen = harness.screen(SIZE);
    harness.render_with(&screen, surface, view, &screen.host(Some(debug))).unwrap()
}

/// The 99th percentile of height error over wet pixels within 20 m. It also asserts that there is
/// no hole where the query finds water.
fn error(harness: &mut WaterHarness, sea: &Sea, poses: impl Iterator<Item = (f64, View)>) -> f64 {
    let mut errors = Vec::new();
    for (time, view) in poses {
        let surface = sea.at(time).unwrap();
        let picture = render(harness, &surface, &view, DebugView::Position);
        for texel in
            picture.texels.iter().filter(|texel| texel.w > 0.0 && texel.xyz().length() < 20.0)
        {
            let at = view.eye + texel.xyz().as_dvec3();
            let water = surface.sample(at.xz());
            errors.extend(water.wet.then(|| (at.y - water.position.y).abs()));
        }
        for index in 0..3600 {
            let place =
                view.eye.xz() + dvec2(f64::from(index % 60), f64::from(index / 60)) * 0.7 - 21.0;
            let water = surface.sample(place);
            let clip = view.to_clip() * (water.position - view.eye).as_vec3().extend(1.0);
            if water.depth > 0.1 && clip.xy().abs().max_element() < 0.99 * clip.w {
                let texel = picture.at(0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w);
                assert!(texel.w == 1.0 && texel.is_finite(), "a hole at {place} at {time} s");
            }
        }
    }
    errors.sort_by(f64::total_cmp);
    let error = errors[errors.len() * 99 / 100];
    println!("99% of {} pixels within {:.1} cm", errors.len(), 100.0 * error);
    error
}

#[test]
fn drawn_water_matches_the_query_on_a_beach_and_in_a_river() {
    let (beach, valley) = (beach(&ocean()), valley());
    let poses = |first: DVec3, stride: f64| {
        (0..16).map(move |pose| {
            let n = f64::from(pose);
            let (eye, heading) = (first + DVec3::X * (stride * n), DVec2::from_angle(2.4 * n));
            (0.9 * n, view(eye, eye + dvec3(heading.x, -0.8, heading.y), 50.0))
        })
    };
    for (tier, bound) in [(Tier::High, 0.01), (Tier::Low, 0.05)] {
        let mut harness = WaterHarness::new(Rgba32Float, tier);
        assert!(
            error(&mut harness, &beach, poses(dvec3(-80.0, 7.0, 0.0), 5.5)) < bound,
            "{tier:?}"
        );
        assert!(
            error(&mut harness, &valley, poses(dvec3(-20.0, 11.0, 1.0), 5.0)) < bound,
            "{tier:?}"
        );
    }
}

#[test]
fn in_a_storm_the_surface_is_continuous_and_foam_keeps_to_the_moving_waterline() {
    let (mut harness, sea) =
        (WaterHarness::new(Rgba32Float, Tier::Low), beach(&SeaDesc::from_wind(18.0)));
    let period = sea.at(0.0).unwrap().shore_waves().unwrap().period;
    (harness.look.shore.breakers, harness.look.foam.contact) = (0.0, 0.0);
    let mut waterlines = Vec::new();
    for step in 0..12 {
        let surface = sea.at(period * f64::from(step) / 12.0).unwrap();
        let is_wet = |x: &f64| surface.sample(dvec2(*x, 0.0)).wet;
        let waterline = (-1000..1000).map(|x| 0.05 * f64::from(x)).rfind(is_wet).unwrap();
        waterlines.push(waterline);
        let place = dvec3(waterline - 4.0, surface.height(dvec2(waterline, 0.0)), 0.0);
        for eye in [dvec3(0.0, 14.0, 0.0), dvec3(-9.0, 9.0, 6.0)] {
            let view = view(place + eye, place, 50.0);
            let [positions, foam] = [DebugView::Position, DebugView::Foam]
                .map(|debug| render(&mut harness, &surface, &view, debug));
            let world = |texel: &Vec4| view.eye + texel.xyz().as_dvec3();
            for (pair, foam) in
                positions.texels.windows(2).zip(&foam.texels).filter(|(pair, _)| pair[0].w > 0.0)
            {
                let (here, next) = (world(&pair[0]), world(&pair[1]));
                if here.x < waterline && pair[1].w > 0.0 {
                    assert!(
                        (here.y - next.y).abs() < 0.8 * here.xz().distance(next.xz()),
                        "a step at {here}"
                    );
                }
                // The beach is straight, and so is its waterline.
                let depth = surface.sample(here.xz()).depth;
                assert!(
                    foam.z > 0.6 || !(0.001..0.01).contains(&depth),
                    "bare at {here}, step {step}"
                );
                assert!(foam.z < 0.4 || depth < 0.35, "foam at {here}, step {step}");
            }
        }
    }
    waterlines.sort_by(f64::total_cmp);
    assert!(waterlines[11] - waterlines[0] > 10.0, "{waterlines:?}");
}

#[test]
fn breakers_are_whitest_on_the_fronts_of_shore_waves() {
    let (mut harness, sea) = (WaterHarness::new(Rgba32Float, Tier::Low), beach(&ocean()));
    let view = view(dvec3(-25.0, 8.0, 0.0), dvec3(-25.0, 0.0, 0.0), 5.0);
    let waves = sea.at(0.0).unwrap().shore_waves().unwrap();
    let moment = |step: i32| {
        let surface = sea.at(waves.period * f64::from(step) / 24.0).unwrap();
        (
            surface.height(dvec2(-25.0, 0.0)),
            render(&mut harness, &surface, &view, DebugView::Foam).at(0.5, 0.5).z,
        )
    };
    let mut moments: Vec<_> = (0..24).map(moment).collect();
    moments.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(moments[23].1 > 0.35 && moments[23].1 > 3.0 * moments[0].1, "{moments:?}");
}

#[test]
fn a_river_carries_its_ripples_without_pulsing_and_is_white_in_its_rapids() {
    let (mut harness, sea) = (WaterHarness::new(Rgba32Float, Tier::High), valley());
    let above = |x: f64| view(dvec3(x, 9.0, 0.0), dvec3(x, 0.0, 0.0), 40.0);
    let mut slopes = |time: f64| -> Vec<f32> {
        let normals =
            render(&mut harness, &sea.at(time).unwrap(), &above(-30.0), DebugView::Normals);
        normals.texels.iter().map(|texel| texel.z - 0.5).collect()
    };
    let power = |slopes: &[f32]| slopes.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
    let mut contrasts: Vec<_> =
        (0..16).map(|step| power(&slopes(0.125 * f64::from(step)))).collect();
    contrasts.sort_by(f32::total_cmp);
    // A linear cross-fade would dip by 29% twice in each flow cycle.
    assert!(contrasts[0] > 0.85 * contrasts[15] && contrasts[0] > 1.0, "{contrasts:?}");

    // A pixel is 4 cm wide, so in 0.08 s water at 1.5 m/s goes three.
    let [before, after] = [3.0, 3.08].map(slopes);
    let correlation = |shift: &usize| {
        (1e3 * before[8..].iter().zip(&after[*shift..]).map(|(a, b)| a * b).sum::<f32>()) as i32
    };
    let moved = (0..16).max_by_key(correlation).unwrap() as i32 - 8;
    assert!((3..=5).contains(&moved), "{moved}");

    let [smooth, rapids, lake] = [-30.0, 14.0, 65.0].map(|x| {
        render(&mut harness, &sea.at(0.0).unwrap(), &above(x), DebugView::Foam).at(0.5, 0.5).z
    });
    assert!(smooth < 0.05 && rapids > 0.5 && lake < 0.05, "{smooth} {rapids} {lake}");
}

#[test]
fn each_lake_is_drawn_at_its_own_level_within_its_outline_and_can_be_dived_into() {
    let square =
        |x: f64| [(x, -5.0), (x + 10.0, -5.0), (x + 10.0, 5.0), (x, 5.0)].map(DVec2::from).to_vec();
    let site =
        SiteDesc::default().lake(Lake::new(2.0, square(-12.0))).lake(Lake::new(4.0, square(2.0)));
    let (mut harness, sea) =
        (WaterHarness::new(Rgba32Float, Tier::Low), sea_with_site(&SeaDesc::default(), &site));
    let (surface, above) = (sea.at(0.0).unwrap(), view(DVec3::Y * 60.0, DVec3::ZERO, 17.0));
    let mut counts = [0; 3];
    for texel in render(&mut harness, &surface, &above, DebugView::Position)
        .texels
        .iter()
        .filter(|texel| texel.w > 0.0)
    {
        let at = above.eye + texel.xyz().as_dvec3();
        let outside = (dvec2(at.x.abs() - 7.0, at.z).abs() - 5.0).max_element();
        let lake = if outside > 0.0 { 0 } else { 1 + usize::from(at.x > 0.0) };
        assert!(outside.abs() < 0.1 || (at.y - 2.0 * lake as f64).abs() < 1e-3, "{at}");
        counts[lake] += 1;
    }
    assert!(counts.iter().all(|&count| count > 1500), "{counts:?}");

    for (x, level, is_under) in [(-7.0, 2.0, false), (7.0, 4.0, true)] {
        assert_eq!(
            mirror_level(&surface, &view(dvec3(x, 9.0, 0.0), dvec3(x, 0.0, 0.0), 40.0)),
            level
        );
        let mask = render(
            &mut harness,
            &surface,
            &view(dvec3(x, 3.0, 0.0), dvec3(x, 0.0, 1.0), 40.0),
            DebugView::Underwater,
        );
        assert!(mask.texels.iter().all(|texel| (texel.x > 0.0) == is_under));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn gl_draws_a_site_as_the_primary_back_end_does() {
    let (sea, view) = (valley(), view(dvec3(25.0, 3.3, 1.0), dvec3(10.0, 2.0, 0.0), 70.0));
    let target =
        wave_gpu::Target::new(wgpu::TextureFormat::Rgba16Float, wgpu::TextureFormat::Depth32Float);
    let [gl, primary] = [wgpu::Backends::GL, wgpu::Backends::PRIMARY].map(|backends| {
        let mut harness = WaterHarness::on(backends, target, Tier::Low);
        harness.look.style = Style::Cartoon;
        let surface = sea.at(1.0).unwrap();
        // The surface crosses the near plane.
        let view = View::new(
            view.eye.with_y(surface.height(view.eye.xz()) + 0.01),
            view.rotation,
            view.projection,
        );
        harness.render(&surface, &view.unwrap())
    });
    assert!(
        gl.difference(&primary) < 0.015 && gl.at(0.5, 0.9).w > 0.0,
        "{}",
        gl.difference(&primary)
    );
}

/// A swell of physics 2 on [`beach`], under a tide of half a metre.
pub fn surf() -> Sea {
    let swell = Wave::with_period(10.0).amplitude(0.8).direction(15.0);
    beach(&SeaDesc::default().physics(Physics::V2).wave(swell).tide(Tide::new(0.5)))
}

#[test]
fn on_a_coast_drawn_water_matches_the_query_and_is_white_where_that_breaks() {
    let (mut harness, sea) = (WaterHarness::new(Rgba32Float, Tier::High), surf());
    let poses = (0..8).map(f64::from).map(|n| {
        let (eye, heading) = (dvec3(10.0 * n - 70.0, 7.0, 0.0), DVec2::from_angle(2.4 * n));
        (1.9 * n, view(eye, eye + dvec3(heading.x, -0.8, heading.y), 50.0))
    });
    assert!(error(&mut harness, &sea, poses) < 0.01);

    let (surface, above) = (sea.at(4.0).unwrap(), dvec3(-45.0, 0.0, 0.0));
    let view = view(above + dvec3(0.0, 90.0, 9.0), above, 50.0);
    let [positions, foam] = [DebugView::Position, DebugView::Foam]
        .map(|debug| render(&mut harness, &surface, &view, debug));
    let (mut fronts, mut white, mut unbroken) = (0, 0, 0);
    for (texel, foam) in positions.texels.iter().zip(&foam.texels) {
        let point = (view.eye + texel.xyz().as_dvec3()).xz();
        let breaker = surface.breaker(point);
        if breaker.intensity > 0.95 {
            assert!(foam.z > 0.6, "bare at {point}");
            (fronts, white) = (fronts + 1, white + u32::from(foam.z > 0.9));
        } else if point.x < -55.0 {
            assert!(foam.z < 0.1, "foam at {point}");
            unbroken += 1;
        }
    }
    assert!(fronts > 20 && unbroken > 20, "{fronts} {unbroken}");
    // From so high, a cell of the mesh is wider than the narrowest fronts.
    assert!(5 * white > 4 * fronts, "{white} of {fronts}");
}
