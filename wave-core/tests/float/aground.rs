//! Bodies on a site: aground, and adrift in a river.

use crate::{G, assert_near, body, cuboid, run, tilt};
use wave_core::float::{Scratch, Step, Weight};
use wave_core::glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};
use wave_core::site::{Basin, Edge, HeightMap, Lake, River, RiverPoint, SiteDesc};
use wave_core::{Sea, SeaDesc, Spectrum};

fn on(desc: &SeaDesc, site: SiteDesc, height: impl FnMut(DVec2) -> f64) -> Sea {
    let bed =
        HeightMap::from_fn([241, 81], dvec2(-120.0, -40.0), dvec2(240.0, 80.0), height).unwrap();
    Sea::new(desc).unwrap().with_site(&site.bed(bed).edge(Edge::Extend), &mut |_| ()).unwrap()
}

#[test]
fn a_stone_rests_on_the_bed_which_supports_its_submerged_weight() {
    let sea = Sea::new(&SeaDesc::default().depth(3.0)).unwrap();
    for step in [1.0 / 240.0, 0.1] {
        let mut stone = body(cuboid(DVec3::ONE), Weight::Density(2500.0), 2.0);
        run(&mut stone, &sea, 8.0, step, |stone, _| assert!(stone.state.position.y > -2.51));
        assert_near(stone.state.position.y, -2.5, 2e-3);
        assert!(stone.state.velocity.length() < 1e-3 && tilt(&stone) < 0.1);

        let load = |step| stone.load(&sea.at(0.0).unwrap(), step, &mut Scratch::default()).unwrap();
        let grounded = load(Step::new(step).grounding(true));
        assert_near(grounded.ground_force.y / G, 2500.0 - 1025.0, 15.0);
        assert_near(grounded.force.y / G, 2500.0, 15.0);
        assert_eq!(load(Step::new(step)).ground_force, DVec3::ZERO);
    }
}

#[test]
fn a_box_holds_on_a_gentle_slope_and_slides_down_a_steep_one() {
    for (slope, acceleration) in [(0.3_f64, 0.0), (1.0, G * (1.0 - 0.6) / 2_f64.sqrt())] {
        let sea = on(&SeaDesc::default(), SiteDesc::default(), |p| 200.0 + slope * p.x);
        let mut sled = body(
            cuboid(dvec3(2.0, 0.2, 2.0)),
            Weight::Density(500.0),
            200.0 + 0.1 * slope.hypot(1.0),
        );
        sled.state.rotation = wave_core::glam::DQuat::from_rotation_z(slope.atan());
        run(&mut sled, &sea, 3.0, 1.0 / 60.0, |_, _| ());
        assert_near(sled.state.velocity.length(), 3.0 * acceleration, 0.1);
    }
}

#[test]
fn surf_throws_a_crate_about_but_never_into_the_beach() {
    let sea =
        on(&SeaDesc::default().spectrum(Spectrum::jonswap(3.0, 9.0)), SiteDesc::default(), |p| {
            p.x / 20.0
        });
    let (mut crate_, mut travelled) = (body(cuboid(DVec3::ONE), Weight::Density(400.0), 0.6), 0.0);
    crate_.state.position.x = -40.0;
    run(&mut crate_, &sea, 120.0, 1.0 / 30.0, |body, _| {
        let position = body.state.position;
        assert!(
            position.y > position.x / 20.0 + 0.47 && body.state.velocity.length() < 9.0,
            "{:?}",
            body.state
        );
        travelled += body.state.velocity.length() / 30.0;
    });
    assert!(travelled > 40.0, "{travelled}");
}

#[test]
fn a_crate_released_upstream_goes_over_the_fall_and_reaches_the_lake() {
    let points = [(-110.0, 0.0), (-70.0, 14.0), (-30.0, -8.0), (10.0, 0.0), (80.0, 0.0)];
    let points = points.map(|at| RiverPoint::new(at.into(), 6.0).speed(2.0));
    let outline = [(40.0, -39.0), (119.0, -39.0), (119.0, 39.0), (40.0, 39.0)].map(DVec2::from);
    let site = SiteDesc::default()
        .lake(Lake::new(20.0, outline.to_vec()))
        .river(River::spline(points.to_vec()));
    let height = |p: DVec2| 21.0 - 0.02 * p.x + 6.0 * (-p.x / 2.0).clamp(0.0, 1.0);
    let sea = on(&SeaDesc::default(), site, height);

    let (mut crate_, mut fastest_drop) =
        (body(cuboid(DVec3::splat(0.8)), Weight::Density(400.0), 0.0), 0.0_f64);
    crate_.state.position = dvec3(-108.0, 29.5, 1.0);
    let mut scratch = Scratch::default();
    for frame in 0..130 * 30 {
        crate_.step(&sea.at(f64::from(frame) / 30.0).unwrap(), 1.0 / 30.0, &mut scratch).unwrap();
        fastest_drop = fastest_drop.max(-crate_.state.velocity.y);
    }
    let position = crate_.state.position;
    assert_eq!(sea.site().unwrap().basin(position.xz()), Basin::Lake(0), "{position}");
    assert!(position.x > 70.0 && (position.y - 20.0).abs() < 0.3, "{position}");
    // Never faster than a free fall from the lip.
    assert!((4.0..(2.0 * G * 7.0).sqrt()).contains(&fastest_drop), "{fastest_drop}");
}
