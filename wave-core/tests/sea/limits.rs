//! Each limit of a sea and of a site: what lies at it works, and the next number is refused.

use wave_core::glam::{DVec2, dvec2};
use wave_core::site::{HeightMap, Lake, River, RiverPoint, SiteDesc, Surf};
use wave_core::{Change, Error, Sea, SeaDesc, Spectrum, Wave};

type Build = fn(f64) -> Result<Sea, Error>;

fn swell() -> SeaDesc {
    SeaDesc::default().wave(Wave::new(30.0).amplitude(1.0))
}

fn listed(wave: Wave) -> Result<Sea, Error> {
    Sea::new(&SeaDesc::default().wave(wave))
}

fn sited(site: SiteDesc) -> Result<Sea, Error> {
    Sea::new(&swell())?.with_site(&site, &mut |_| ())
}

fn plain(height: f64, side: f64) -> Result<SiteDesc, Error> {
    let bed = HeightMap::new([2, 2], vec![height as f32; 4], DVec2::ZERO, DVec2::splat(side))?;
    Ok(SiteDesc::default().bed(bed).cell((side / 8.0).clamp(0.01, 100.0)))
}

fn river(edit: impl Fn(RiverPoint) -> RiverPoint) -> Result<Sea, Error> {
    let points = [0.0, 20.0].map(|x| edit(RiverPoint::new(dvec2(x, 0.0), 9.0).level(2.0)));
    sited(SiteDesc::default().river(River::spline(points.into())).cell(4.0))
}

fn pond(corners: f64) -> Lake {
    let corner = |index| 9.0 * DVec2::from_angle(6.0 * f64::from(index) / corners);
    Lake::new(1.0, (0..corners as u32).map(corner).collect())
}

/// `at` gives a sea that answers, and `past` an error that names `field`. Neither takes over 64 MiB.
#[track_caller]
fn try_limit(field: &str, build: Build, at: f64, past: f64) {
    let taken = allocation_counter::measure(|| {
        let sea = build(at).unwrap_or_else(|error| panic!("{error}"));
        let sample = sea.at(1.0).unwrap().sample(dvec2(0.005, 0.005));
        assert!(sample.position.is_finite() && sample.normal.y > 0.0, "{field} {at}: {sample:?}");
        assert_eq!(build(past).unwrap_err().field(), field, "{past}");
    });
    assert!(taken.bytes_max < 64 << 20, "{field} {at}: {taken:?}");
}

#[test]
fn ranges_hold_their_ends() {
    let ranges: [(&str, f64, f64, Build); _] = [
        ("wavelength", 0.05, 2000.0, |x| listed(Wave::new(x).steepness(0.1))),
        ("amplitude", 0.0, 50.0, |x| listed(Wave::new(500.0).amplitude(x))),
        ("direction", -1e6, 1e6, |x| listed(Wave::new(9.0).amplitude(0.1).direction(x))),
        ("height", 0.0, 100.0, |x| Sea::new(&swell().spectrum(Spectrum::jonswap(x, 20.0)))),
        ("depth", 0.01, 1e5, |x| Sea::new(&swell().depth(x))),
        ("level", -1e9, 1e9, |x| Sea::new(&swell().level(x))),
        ("time", -1e10, 1e10, |x| {
            Sea::new(&swell()).and_then(|sea| sea.at(x).map(|_| sea.clone()))
        }),
        ("cell", 0.01, 100.0, |x| sited(plain(-1.0, 0.5)?.cell(x))),
        ("period", 0.5, 60.0, |x| sited(plain(-1.0, 9.0)?.surf(Surf::new(1.0).period(x)))),
        ("reach", 0.1, 2000.0, |x| sited(plain(-1.0, 9.0)?.surf(Surf::new(1.0).reach(x)))),
        ("speed", 0.0, 25.0, |x| river(|point| point.speed(x))),
        ("depth", 0.01, 1000.0, |x| river(|point| point.depth(x))),
    ];
    for (field, low, high, build) in ranges {
        try_limit(field, build, low, low.next_down());
        try_limit(field, build, high, high.next_up());
    }
    try_limit("heights", |x| sited(plain(x, 9.0)?), -1e4, -10_000.01);
    try_limit("heights", |x| sited(plain(x, 9.0)?), 1e4, 10_000.01);
    try_limit("extent", |x| sited(plain(-1.0, x)?), 0.01, 0.0099);
}

#[test]
fn lists_may_be_full_but_no_longer() {
    let lists: [(&str, f64, Build); _] = [
        ("waves", 256.0, |n| {
            Sea::new(&SeaDesc::default().spectrum(Spectrum::wind(9.0, None).waves(n as usize)))
        }),
        ("frequency", 16_384.0, |n| {
            let frequencies = (0..n as u32).map(|row| 0.05 + 1e-5 * f64::from(row)).collect();
            Sea::new(&swell().spectrum(Spectrum::table(frequencies, vec![1.0; n as usize])))
        }),
        ("outline", 4096.0, |n| sited(SiteDesc::default().lake(pond(n)).cell(4.0))),
        ("waves", 32.0, |n| {
            let points = [0.0, 20.0].map(|x| RiverPoint::new(dvec2(x, 0.0), 9.0).level(2.0));
            let waves = vec![Wave::new(3.0).amplitude(0.001); n as usize];
            sited(SiteDesc::default().river(River::spline(points.into()).waves(waves)).cell(4.0))
        }),
        ("lakes", 255.0, |n| {
            sited((0..n as u32).fold(plain(-1.0, 64.0)?, |site, _| site.lake(pond(3.0))))
        }),
        ("size", 8192.0, |n| {
            let bed =
                HeightMap::from_fn([n as usize, 2], DVec2::ZERO, dvec2(n - 1.0, 1.0), |_| -1.0);
            sited(SiteDesc::default().bed(bed?))
        }),
    ];
    for (field, most, build) in lists {
        try_limit(field, build, most, most + 1.0);
    }
    let strip: Build = |side| {
        let bed = HeightMap::new([2, 2], vec![-1.0; 4], DVec2::ZERO, dvec2(side, 100.0));
        sited(SiteDesc::default().bed(bed?))
    };
    try_limit("extent", strip, 1e5, 1e5_f64.next_up());
}

#[test]
fn a_sea_remembers_16384_changes_and_forgetting_makes_room() {
    let mut sea = Sea::new(&SeaDesc::default()).unwrap();
    let change = |start: u32| Change::new(SeaDesc::default(), start.into(), 0.5);
    (0..16_384).for_each(|start| sea.apply(&change(start)).unwrap());
    assert_eq!(sea.apply(&change(16_384)).unwrap_err().field(), "changes");
    sea.forget_before(1.0).unwrap();
    sea.apply(&change(16_384)).unwrap();
}

/// A record with the checksum that makes it seem sound: FNV-1a, then SplitMix64's finaliser.
fn sealed(record: &[u8]) -> Vec<u8> {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    let hash = record.iter().fold(0xCBF2_9CE4_8422_2325, step);
    let hash = (hash ^ (hash >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let hash = (hash ^ (hash >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    [record, &(hash ^ (hash >> 31)).to_le_bytes()].concat()
}

#[test]
fn a_saved_sea_with_a_false_count_takes_no_memory_for_it() {
    let bytes = sited(plain(-1.0, 32.0).unwrap().lake(pond(3.0))).unwrap().to_bytes();
    let record = &bytes[..bytes.len() - 8];
    assert_eq!(sealed(record), bytes);
    // Every count is a small whole number, and so is little else.
    let counts = (6..record.len() - 4).filter(|&at| matches!(record[at..at + 4], [1..5, 0, 0, 0]));
    let mut refusals = 0;
    for (at, count) in counts.flat_map(|at| [8192, 1 << 27, u32::MAX].map(|count| (at, count))) {
        let forged = sealed(&[&record[..at], &count.to_le_bytes(), &record[at + 4..]].concat());
        let taken = allocation_counter::measure(|| {
            refusals += u32::from(Sea::from_bytes(&forged).is_err())
        });
        assert!(taken.bytes_max < 1 << 20, "{count} at byte {at}: {taken:?}");
    }
    // Those of the past, its waves, the bed's sides and samples, the lakes and their corners.
    assert!(refusals >= 3 * 7, "{refusals}");
}
