//! The pinned seas.

use wave_core::glam::{DVec3, dvec2};
use wave_core::site::{HeightMap, Lake, Noise, River, RiverPoint, SiteDesc};
use wave_core::{Change, Physics, Sample, Sea, SeaDesc, Simd, Spectrum, Wave};

pub fn sea_desc() -> SeaDesc {
    SeaDesc::default().physics(Physics::V1)
}

/// FNV-1a over every output, near and far, early and late.
pub fn hash(sea: &Sea, simd: Simd) -> u64 {
    let mut numbers = Vec::new();
    for (time, centre, cutoff) in
        [(0.0, dvec2(0.0, 0.0), 0.0), (12.5, dvec2(-9e6, 3e6), 4.0), (3e9, dvec2(5e4, 1e7), 0.0)]
    {
        let surface = sea.at(time).unwrap().without_waves_below(cutoff).unwrap().with_simd(simd);
        let step = dvec2(0.754_877_666_246_692_8, 0.569_840_290_998_053_3);
        let place = |n: usize| centre + ((step * (n + 1) as f64).map(f64::fract) - 0.5) * 700.0;
        let mut samples = [Sample::default(); 100];
        surface.sample_into(&std::array::from_fn::<_, 100, _>(place), &mut samples).unwrap();
        for sample in samples {
            let water = surface.water(sample.position - DVec3::Y * 2.5);
            numbers.extend(
                [sample.position, sample.normal, sample.velocity, water.velocity]
                    .map(|v| v.to_array())
                    .as_flattened(),
            );
            numbers.extend([
                sample.rest.x,
                sample.rest.y,
                sample.crest,
                sample.residual,
                water.pressure,
            ]);
        }
    }
    crate::hash(numbers.into_iter().flat_map(f64::to_le_bytes))
}

/// Listed waves, spectra drawn from a seed, and weather.
pub fn open(simd: Simd) -> Vec<(&'static str, u64)> {
    let one = |spectrum| sea_desc().spectrum(spectrum).seed(7);
    let listed = sea_desc()
        .level(1.5)
        .wave(Wave::new(50.0).amplitude(1.0).direction(30.0))
        .wave(Wave::new(7.0).steepness(0.6).speed(2.0).direction(-100.0).phase(45.0));
    let table = Spectrum::table(vec![0.06, 0.08, 0.1, 0.15, 0.3], vec![0.5, 20.0, 9.0, 2.0, 0.1]);
    let descs = [
        listed,
        one(Spectrum::jonswap(4.0, 9.0).waves(256).choppiness(3.0)),
        one(Spectrum::tma(1.0, 6.0)).depth(4.0),
        one(table).spectrum(Spectrum::pierson_moskowitz(1.0, 5.0).direction(100.0)),
        one(Spectrum::wind(9.0, Some(4e4))),
    ];
    let mut seas = descs.map(|desc| Sea::new(&desc).unwrap());
    for (start, speed) in [(5.0, 20.0), (11.0, 3.0)] {
        seas[4].apply(&Change::new(SeaDesc::from_wind(speed), start, 10.0)).unwrap();
    }

    let hashes = seas.iter().map(|sea| hash(sea, simd)).chain([seas[4].hash()]);
    ["listed", "jonswap", "tma", "table", "weather", "saved"].into_iter().zip(hashes).collect()
}

/// A beach with noise beside it, a lake behind it, and a river that falls from that lake to the sea.
pub fn site(simd: Simd) -> [(&'static str, u64); 2] {
    let heights =
        (0..12).map(|index| [-12.0, -4.0, 6.0, 2.0][index % 4] + 0.5 * (index / 4) as f32);
    let bed = HeightMap::new([4, 3], heights.collect(), dvec2(-300.0, -300.0), dvec2(600.0, 600.0));
    let outline =
        vec![dvec2(150.0, -280.0), dvec2(290.0, -280.0), dvec2(290.0, 200.0), dvec2(150.0, 200.0)];
    let points = [(260.0, 0.0, 4.5), (100.0, 40.0, 4.0), (96.0, 40.0, 1.0), (-80.0, 0.0, 0.0)];
    let points =
        points.map(|(x, z, level)| RiverPoint::new(dvec2(x, z), 40.0).level(level).speed(2.0));
    let site = SiteDesc::default()
        .bed(bed.unwrap())
        .cell(4.0)
        .lake(Lake::new(4.5, outline).spectrum(Spectrum::jonswap(0.3, 2.5).waves(20)))
        .river(River::spline(points.to_vec()))
        .noise(Noise::generated(3, 40.0, 0.2, dvec2(1.0, -2.0)));
    let sea = Sea::new(&sea_desc().spectrum(Spectrum::jonswap(2.0, 8.0)).seed(7)).unwrap();
    let sea = sea.with_site(&site, &mut |_| ()).unwrap();
    [("site", hash(&sea, simd)), ("saved-site", sea.hash())]
}
