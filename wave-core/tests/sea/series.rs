//! A series gives the bits of a surface at each of its times.

use crate::scatter;
use wave_core::glam::{DVec2, DVec3, dvec2, dvec3};
use wave_core::site::{HeightMap, SiteDesc};
use wave_core::{Change, Sample, Sea, SeaDesc, Simd, Spectrum, Water};

fn seas() -> Vec<Sea> {
    let sea = |spectrum, depth| {
        Sea::new(&SeaDesc::default().spectrum(spectrum).level(2.0).depth(depth)).unwrap()
    };
    let usual = sea(Spectrum::jonswap(3.0, 8.0).waves(37), 12.0);
    let mut changing = usual.clone();
    changing.apply(&Change::new(usual.desc().clone().seed(3), 10.0, 20.0)).unwrap();
    let bed = HeightMap::from_fn([9, 9], DVec2::splat(-100.0), DVec2::splat(200.0), |p| p.x / 20.0);
    let coast = usual.clone().with_site(&SiteDesc::default().bed(bed.unwrap()), &mut |_| ());
    let full = sea(Spectrum::jonswap(6.0, 9.0).waves(256).choppiness(3.0), 1e4);
    vec![Sea::new(&SeaDesc::default()).unwrap(), usual, full, changing, coast.unwrap()]
}

/// Debug text tells every float apart, and −0 from 0.
fn assert_same_bits(sea: &Sea, times: &[f64], count: usize) {
    let points = scatter(dvec2(0.0, 5.0), 150.0, count);
    let under: Vec<_> = points.iter().map(|p| dvec3(p.x, -1.0, p.y)).collect();
    let wanted =
        points.iter().zip(&under).zip(times.iter().cycle()).map(|((&p, &under), &time)| {
            let at = sea.at(time).unwrap();
            format!(
                "{:?}",
                (
                    at.displacement(p),
                    at.height(p),
                    at.sample(p),
                    at.sample_rest(p),
                    at.water(under)
                )
            )
        });
    let wanted: Vec<_> = wanted.collect();
    for simd in Simd::available() {
        let series = sea.series(times).unwrap().with_simd(simd);
        let (mut moved, mut heights) = (vec![DVec3::ZERO; count], vec![0.0; count]);
        let [mut world, mut rest] = [(); 2].map(|()| vec![Sample::default(); count]);
        let mut water = vec![Water::default(); count];
        series.displacement_into(&points, &mut moved).unwrap();
        series.height_into(&points, &mut heights).unwrap();
        series.sample_into(&points, &mut world).unwrap();
        series.sample_rest_into(&points, &mut rest).unwrap();
        series.water_into(&under, &mut water).unwrap();
        for (i, wanted) in wanted.iter().enumerate() {
            let got = format!("{:?}", (moved[i], heights[i], world[i], rest[i], water[i]));
            assert_eq!(&got, wanted, "point {i} on {}", simd.name());
        }
    }
}

#[test]
fn each_point_gets_the_bits_of_its_own_surface() {
    let ticking = |from: f64| (0..35).map(move |tick| from + 1.1 * f64::from(tick));
    let mixed: Vec<_> = ticking(0.0).chain([17.0; 50]).chain([-3e9, 3e9, 3e9, 0.1]).collect();
    let late: Vec<_> = ticking(30.0).rev().collect();
    for sea in seas() {
        assert_same_bits(&sea, &mixed, mixed.len());
        assert_same_bits(&sea, &late, late.len());
        assert_same_bits(&sea, &[12.5], 19);
        assert_same_bits(&sea, &[], 0);
    }
}

#[test]
fn bad_times_are_refused_by_name() {
    let mut sea = seas().remove(3);
    sea.forget_before(5.0).unwrap();
    for time in [f64::NAN, 2e10, -2e10, 4.0] {
        assert_eq!(sea.series(&[40.0, time, 50.0]).unwrap_err().field(), "time");
    }
    let error = sea.series(&[6.0, 7.0]).unwrap().height_into(&[DVec2::ZERO; 3], &mut [0.0; 3]);
    assert_eq!(error.unwrap_err().field(), "times");
}
