//! The pinned seas of physics 2.

use crate::seas::hash;
use wave_core::glam::{dvec2, dvec3};
use wave_core::site::{HeightMap, Lake, Noise, River, RiverPoint, SiteDesc};
use wave_core::{Change, Physics, Sea, SeaDesc, Simd, Spectrum, Tide, Wave, Wind};

fn water() -> SeaDesc {
    SeaDesc::default().physics(Physics::V2).depth(16.0).density(1010.0)
}

/// At 12.5 s a change is blending through bridges, after waiting for one that it hurried.
fn changing() -> Sea {
    let frequency = vec![0.08, 0.1, 0.2];
    let moments = vec![[10.0, 0.9, 12.0, 0.7], [30.0, 0.8, 20.0, 0.5], [100.0, 0.5, 0.0, 0.1]];
    let buoy = Spectrum::moments(frequency.clone(), vec![1.0, 4.0, 0.5], moments);
    let density = vec![0.02, 0.0, 0.0, 0.05, 0.01, 0.0, 0.0, 0.002, 0.001];
    let table = Spectrum::directional(frequency, vec![0.0, 120.0, 240.0], density);
    let first = water().wave(Wave::with_period(9.0).amplitude(0.25)).spectrum(buoy).seed(7);
    let mut veered = first.clone().current(dvec2(-1.0, 0.25)).wind(Wind::new().gusts(0.25));
    veered.spectra[0].direction = 1.0;

    let wind = Wind::new().speed(9.0).direction(30.0).gusts(0.125);
    let mut sea = Sea::new(&first.current(dvec2(0.5, 1.0)).wind(wind)).unwrap();
    sea.apply(&Change::new(water().spectrum(table), -20.0, 100.0)).unwrap();
    sea.apply(&Change::new(veered, 4.0, 12.0)).unwrap();
    sea
}

/// A sea that repeats, on a tidal coast with a salt lake and two rivers that meet.
fn repeating() -> Sea {
    let bed = HeightMap::new(
        [2, 2],
        vec![-10.0, 9.0, -12.0, 7.0],
        dvec2(-300.0, -300.0),
        dvec2(600.0, 600.0),
    );
    let mut lake =
        Lake::new(8.0, vec![dvec2(150.0, -280.0), dvec2(290.0, -280.0), dvec2(150.0, -100.0)]);
    lake.density = 1200.0;
    let river = |points: [(f64, f64, f64); 2]| {
        River::spline(
            points.map(|(x, z, level)| RiverPoint::new(dvec2(x, z), 90.0).level(level)).to_vec(),
        )
    };
    let site = SiteDesc::default()
        .bed(bed.unwrap())
        .cell(4.0)
        .coast_cell(16.0)
        .lake(lake.depth(2.0).spectrum(Spectrum::jonswap(0.2, 2.5).waves(20)))
        .river(river([(290.0, 0.0, 5.0), (170.0, 50.0, 3.0)]))
        .river(river([(170.0, 50.0, 3.0), (0.0, 100.0, 0.0)]))
        .noise(Noise::generated(3, 40.0, 0.2, dvec2(1.0, -2.0)));
    let desc = water().spectrum(Spectrum::tma(2.0, 8.0)).current(dvec2(0.3, 0.0)).repeat(77.7);
    let desc = desc.tide(Tide::new(0.25).cycle(0.5, 40.0));
    Sea::new(&desc).unwrap().with_site(&site, &mut |_| ()).unwrap()
}

pub fn all(simd: Simd) -> [(&'static str, u64); 5] {
    let (sea, coast) = (changing(), repeating());
    let wind = |time: f64| sea.at(time).unwrap().wind_at(dvec3(4e4, 6.0, -20.0)).to_array();
    let winds = [-30.0, 0.0, 12.5, 3e9].map(wind).into_iter().flatten();
    let surface = coast.at(12.5).unwrap().with_simd(simd);
    let breakers = (-60..40).map(|x| surface.breaker(dvec2(2.0 * f64::from(x), -100.0)));
    let breakers = breakers.flat_map(|it| [it.intensity, it.broken, it.height, it.phase]);
    [
        ("weather-2", hash(&sea, simd)),
        ("saved-2", sea.hash()),
        ("wind-2", crate::hash(winds.flat_map(f64::to_le_bytes))),
        ("repeat-2", hash(&coast, simd)),
        ("breakers-2", crate::hash(breakers.flat_map(f64::to_le_bytes))),
    ]
}
