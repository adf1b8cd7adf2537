//! The uniform current, and the density of the water.

use crate::{assert_near, assert_worst, calm, samples, scatter, with_changes};
use wave_core::glam::{DVec2, Vec3Swizzles, dvec2, dvec3};
use wave_core::site::{Lake, Noise, River, RiverPoint, SiteDesc};
use wave_core::{Change, GRAVITY, Physics, Precise, Sample, Sea, SeaDesc, Spectrum};

fn breeze() -> SeaDesc {
    calm().spectrum(Spectrum::wind(9.0, None))
}

/// Asserts that `moving` is `still` moved by `drift`, with `current` added to its velocity.
#[track_caller]
fn assert_carried([still, moving]: [&Sea; 2], time: f64, drift: DVec2, current: DVec2) {
    let (before, after) = (still.at(time).unwrap(), moving.at(time).unwrap());
    assert_eq!((after.drift(), after.current()), (drift, current));
    let added = dvec3(current.x, 0.0, current.y);
    for point in scatter(DVec2::ZERO, 300.0, 50).into_iter().map(|point| point.round()) {
        let (a, b) = (before.sample(point), after.sample(point + drift));
        assert_eq!((b.position.y, b.normal, b.current), (a.position.y, a.normal, current));
        assert!(b.velocity.distance(a.velocity + added) < 1e-3);
        let under = |point: DVec2| dvec3(point.x, -3.0, point.y);
        let (a, b) = (before.water(under(point)), after.water(under(point + drift)));
        assert_eq!(b.pressure, a.pressure);
        assert!(b.velocity.distance(a.velocity + added) < 1e-3);
    }
}

#[test]
fn a_current_carries_the_sea_bit_for_bit() {
    let current = dvec2(1.5, -0.25);
    let seas = [breeze(), breeze().current(current)].map(|desc| Sea::new(&desc).unwrap());
    for time in [0.0, 12.5, -40.0, 1e6] {
        assert_carried(seas.each_ref(), time, current * time, current);
    }
    // Noise rides it too. Its map is deep under the whole path.
    let site = SiteDesc::default().noise(Noise::generated(1, 32.0, 0.3, DVec2::X));
    let seas = seas.map(|sea| sea.with_site(&site, &mut |_| ()).unwrap());
    assert_carried(seas.each_ref(), 12.5, current * 12.5, current);
}

#[test]
fn the_drift_is_the_integral_of_a_changing_current() {
    let (old, new) = (dvec2(1.0, 0.0), dvec2(-1.0, 2.0));
    let sea =
        with_changes(&breeze().current(old), [&Change::new(breeze().current(new), 8.0, 16.0)]);
    let seas = [&Sea::new(&breeze()).unwrap(), &sea];
    // A smoothstep's integral is 3/32 of its duration halfway, and half of it at the end.
    assert_carried(seas, 16.0, old * 16.0 + (new - old) * 1.5, old.midpoint(new));
    assert_carried(seas, 100.0, old * 16.0 + new * 84.0, new);
}

#[test]
fn listed_components_series_and_the_oracle_all_ride_the_current() {
    let desc = breeze().current(dvec2(0.7, 1.9));
    let sea = with_changes(&breeze(), [&Change::new(desc, -50.0, 20.0)]);
    let (points, times) = (scatter(DVec2::ZERO, 300.0, 40), Vec::from_iter((0..40).map(f64::from)));
    let mut found = vec![Sample::default(); 40];
    sea.series(&times).unwrap().sample_rest_into(&points, &mut found).unwrap();
    let waves: Vec<_> = sea.at(0.0).unwrap().waves().collect();
    let errors = points.iter().zip(times).zip(found).flat_map(|((&point, time), found)| {
        let surface = sea.at(time).unwrap();
        assert_eq!(found, surface.sample_rest(point));
        let term = |wave: &wave_core::Component| {
            wave.lift
                + wave.amplitude
                    * (wave.wave_vector.dot(point) - wave.omega * time + wave.phase).cos()
        };
        let precise = Precise::new(&surface).sample_rest(point);
        [
            found.position.y - waves.iter().map(term).sum::<f64>(),
            found.velocity.distance(precise.velocity),
        ]
    });
    assert_worst("riding a current", errors, 2e-3);
}

#[test]
fn each_basin_has_its_own_density_and_only_the_sea_has_the_current() {
    let corner = |x: f64| vec![dvec2(x, 0.0), dvec2(x + 30.0, 0.0), dvec2(x, 30.0)];
    let mut salt_lake = Lake::new(0.0, corner(50.0));
    salt_lake.density = 1240.0;
    let points = [0.0, 60.0].map(|x| RiverPoint::new(dvec2(x, 60.0), 10.0).level(0.5).speed(0.0));
    let fresh = SiteDesc::default()
        .lake(Lake::new(0.0, corner(0.0)))
        .river(River::spline(points.to_vec()).waves(Vec::new()));
    let baked =
        |desc: SeaDesc, site: &SiteDesc| Sea::new(&desc).unwrap().with_site(site, &mut |_| ());
    let places = [dvec2(5.0, 5.0), dvec2(30.0, 60.0), dvec2(-200.0, 0.0), dvec2(55.0, 5.0)];

    let all = fresh.clone().lake(salt_lake);
    let sea = baked(calm().density(1010.0).current(DVec2::Y), &all).unwrap();
    let surface = sea.at(0.0).unwrap();
    for (place, density) in places.into_iter().zip([1000.0, 1000.0, 1010.0, 1240.0]) {
        let water = surface.water(dvec3(place.x, -0.25, place.y));
        assert_eq!(water.density, density);
        assert_near(water.pressure, density * GRAVITY * (water.surface_height + 0.25), 0.5);
    }
    let currents =
        samples(&surface, &places).into_iter().map(|sample| (sample.current, sample.velocity.xz()));
    assert!(currents.eq([0.0, 0.0, 1.0, 0.0].map(|speed| (DVec2::Y * speed, DVec2::Y * speed))));

    let first = calm().physics(Physics::V1);
    assert_eq!(baked(first.clone(), &all).unwrap_err().field(), "density");
    let sea = baked(first, &fresh).unwrap();
    assert_eq!(sea.at(0.0).unwrap().water(dvec3(5.0, -1.0, 5.0)).density, 1025.0);
}
