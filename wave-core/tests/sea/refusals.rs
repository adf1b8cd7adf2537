//! Bad input is refused by name.

use wave_core::glam::{DVec2, DVec3, dvec2};
use wave_core::{Change, Sea, SeaDesc, Spectrum, SpectrumKind, Wave};

fn wave(edit: impl FnOnce(Wave) -> Wave) -> SeaDesc {
    SeaDesc::default().wave(edit(Wave::new(10.0).amplitude(0.1)))
}

fn spectrum(spectrum: Spectrum) -> SeaDesc {
    SeaDesc::default().spectrum(spectrum)
}

#[test]
fn every_number_has_a_range() {
    const UNSOUND: [f64; 4] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300];
    type Build = fn(f64) -> SeaDesc;
    let fields: [(&str, &[f64], Build); 18] = [
        ("level", &[], |x| SeaDesc::default().level(x)),
        ("depth", &[0.0, -1.0], |x| SeaDesc::default().depth(x)),
        ("wavelength", &[0.0, -1.0, 0.049, 2001.0], |x| wave(|_| Wave::new(x).amplitude(0.1))),
        ("amplitude", &[-1.0, 50.1], |x| wave(|wave| wave.amplitude(x))),
        ("steepness", &[-1.0, 0.5], |x| wave(|_| Wave::new(2000.0).steepness(x))),
        ("speed", &[-1.0], |x| wave(|wave| wave.speed(x))),
        ("direction", &[], |x| wave(|wave| wave.direction(x))),
        ("phase", &[], |x| wave(|wave| wave.phase(x))),
        ("height", &[-1.0, 101.0], |x| spectrum(Spectrum::jonswap(x, 9.0))),
        ("period", &[0.0, -1.0], |x| spectrum(Spectrum::tma(1.0, x))),
        ("gamma", &[0.99, 20.1], |gamma| {
            spectrum(Spectrum::new(SpectrumKind::Jonswap { height: 1.0, period: 9.0, gamma }))
        }),
        ("speed", &[-1.0, 61.0], SeaDesc::from_wind),
        ("fetch", &[0.0, -1.0], |x| spectrum(Spectrum::wind(5.0, Some(x)))),
        ("direction", &[], |x| spectrum(Spectrum::wind(5.0, None).direction(x))),
        ("spread", &[-1.0, 181.0], |x| spectrum(Spectrum::wind(5.0, None).spread(x))),
        ("choppiness", &[-1.0], |x| spectrum(Spectrum::wind(5.0, None).choppiness(x))),
        ("frequency", &[-1.0, 0.1, 0.05], |x| {
            spectrum(Spectrum::table(vec![0.1, x], vec![1.0, 1.0]))
        }),
        ("density", &[-1.0, 1e8], |x| spectrum(Spectrum::table(vec![0.1, 0.2], vec![1.0, x]))),
    ];
    for (field, own, build) in fields {
        for &value in own.iter().chain(&UNSOUND) {
            assert_eq!(Sea::new(&build(value)).unwrap_err().field(), field, "{value}");
        }
    }
}

#[test]
fn messages_name_the_item_and_the_rule() {
    let breeze = || Spectrum::wind(5.0, None);
    for (desc, message) in [
        (
            wave(|wave| wave).wave(Wave::new(5.0).amplitude(-1.0)),
            "wave 2: amplitude must be from 0 to 50 m, got -1",
        ),
        (wave(|_| Wave::new(5.0)), "wave 1: amplitude or steepness must be given"),
        (spectrum(breeze().waves(0)), "spectrum 1: waves must be from 1 to 256, got 0"),
        (
            spectrum(breeze().waves(200)).spectrum(breeze()),
            "spectrum 2: waves must number at most 256 in one sea, got 264",
        ),
        (
            spectrum(Spectrum::table(vec![0.1, 0.2], vec![1.0])),
            "spectrum 1: density must have one value for each frequency, got 1",
        ),
        (
            spectrum(Spectrum::table(vec![20.0, 21.0], vec![1.0, 1.0])),
            "spectrum 1: density must have energy at wavelengths from 0.05 to 2000 m",
        ),
    ] {
        assert_eq!(Sea::new(&desc).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_refused_change_leaves_the_sea_as_it_was() {
    let mut sea = Sea::new(&SeaDesc::from_wind(5.0)).unwrap();
    let (hash, calm) = (sea.hash(), SeaDesc::default);
    for (change, field) in [
        (Change::new(calm(), f64::NAN, 1.0), "start"),
        (Change::new(calm(), 0.0, 0.0), "duration"),
        (Change::new(calm().level(1.0), 0.0, 1.0), "level"),
        (Change::new(calm().depth(9.0), 0.0, 1.0), "depth"),
        (Change::new(SeaDesc::from_wind(-1.0), 0.0, 1.0), "speed"),
    ] {
        assert_eq!(sea.apply(&change).unwrap_err().field(), field);
    }
    assert_eq!(sea.hash(), hash);
}

#[test]
fn bad_queries_write_nothing() {
    let sea = Sea::new(&SeaDesc::from_wind(5.0)).unwrap();
    assert_eq!(sea.at(f64::NAN).unwrap_err().field(), "time");
    let surface = sea.at(0.0).unwrap();
    let mut heights = [7.0; 2];
    let error =
        surface.height_into(&[DVec2::ZERO, dvec2(0.0, f64::NAN)], &mut heights).unwrap_err();
    assert_eq!(error.to_string(), "point 2: z must be from -1e9 to 1e9 m, got NaN");
    assert_eq!(surface.height_into(&[DVec2::ZERO], &mut heights).unwrap_err().field(), "out");
    assert_eq!(heights, [7.0; 2]);
    assert_eq!(surface.sample(DVec2::NAN), surface.sample(DVec2::ZERO));
    assert_eq!(surface.cast_ray(DVec3::Y, DVec3::ZERO, 1.0).unwrap_err().field(), "direction");
    assert_eq!(surface.without_waves_below(-1.0).unwrap_err().field(), "wavelength");
}
