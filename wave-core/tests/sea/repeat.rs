//! A sea that repeats.

use crate::{assert_worst, calm, samples, scatter, with_changes};
use wave_core::glam::{DVec2, dvec2, dvec3};
use wave_core::site::{HeightMap, Lake, Noise, River, RiverPoint, SiteDesc};
use wave_core::{Change, Precise, Sea, SeaDesc, Spectrum, Wind};

fn looping(period: f64) -> SeaDesc {
    let desc = calm().spectrum(Spectrum::jonswap(2.0, 7.0)).wind(Wind::new().gusts(0.1));
    desc.current(dvec2(0.37, -1.1)).repeat(period)
}

fn coast() -> SiteDesc {
    let bed =
        HeightMap::from_fn([41, 41], DVec2::splat(-200.0), DVec2::splat(400.0), |p| p.x / 20.0);
    let lake = Lake::new(9.0, vec![dvec2(100.0, -190.0), dvec2(190.0, -190.0), dvec2(100.0, 0.0)]);
    let river = [190.0, -50.0].map(|x| RiverPoint::new(dvec2(x, 100.0), 60.0).speed(1.3));
    SiteDesc::default()
        .bed(bed.unwrap())
        .lake(lake.spectrum(Spectrum::jonswap(0.3, 2.5)))
        .river(River::spline(river.to_vec()))
        .noise(Noise::generated(3, 20.0, 0.2, dvec2(1.0, -2.0)))
}

#[test]
fn every_part_of_a_sea_repeats_to_the_bit_with_no_jump() {
    let points = scatter(DVec2::ZERO, 400.0, 300);
    for period in [60.0, 37.3] {
        let later = Change::new(looping(period).current(DVec2::X).seed(2), 500.0, 10.0);
        let mut sea = Sea::new(&looping(period)).unwrap().with_site(&coast(), &mut |_| ()).unwrap();
        sea.apply(&later).unwrap();
        let at = |time: f64| {
            let surface = sea.at(time).unwrap();
            (samples(&surface, &points), surface.wind_at(dvec3(-150.0, 8.0, 3.0)))
        };
        for (time, laps) in [(0.0, 1.0), (0.1, 3.0), (17.77, -1000.0), (520.3, 1.0), (600.0, 1e4)] {
            assert!(at(time) == at(time + laps * period), "{time} s and {laps} of {period} s");
        }
        assert!(at(1.0) != at(1.0 + 0.5 * period));
        let steps = [period, 500.0, 510.0, 20.0 * period].into_iter().flat_map(|time| {
            let (before, after) = (at(time - 1e-4).0, at(time + 1e-4).0);
            before.into_iter().zip(after).map(|(a, b)| a.position.y - b.position.y)
        });
        assert_worst("a step at the end of a loop", steps, 2e-3);
    }
}

#[test]
fn it_is_near_the_sea_that_does_not_repeat_and_the_oracle_follows_it() {
    let sea = Sea::new(&looping(120.0)).unwrap();
    let mut free = looping(120.0);
    free.repeat = None;
    let (free, surface) = (Sea::new(&free).unwrap(), sea.at(3e9).unwrap());
    let shifts = surface.waves().zip(free.at(0.0).unwrap().waves().collect::<Vec<_>>());
    assert_worst("frequency", shifts.map(|(a, b)| a.omega - b.omega), std::f64::consts::PI / 120.0);
    let precise = Precise::new(&surface);
    let errors = scatter(DVec2::ZERO, 300.0, 50).into_iter();
    assert_worst("height", errors.map(|at| surface.height(at) - precise.height(at)), 2e-3);

    let mut sea = with_changes(&looping(120.0), [&Change::new(SeaDesc::from_wind(5.0), 0.0, 1.0)]);
    assert_eq!(sea.desc().repeat, Some(120.0));
    assert_eq!(sea.apply(&Change::new(looping(60.0), 0.0, 1.0)).unwrap_err().field(), "repeat");
}
