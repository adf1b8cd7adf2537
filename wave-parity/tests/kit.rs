//! The kit on the CPU. wave-gpu's `dialects` tests run its shaders.

use wave_core::cases::Generator;
use wave_core::glam::{DVec2, DVec3, dvec2};
use wave_core::shader::{self, Dialect, Function, Words};
use wave_core::{Physics, Sea, Surface, Wave, strategy};
use wave_parity::{Error, Kind, MAX_POSITIONS, ParityCase, TestShader};

fn bytes(words: &[Words]) -> Vec<u8> {
    words.as_flattened().iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A trochoid 64 m long and 1 m high, at its crest and a quarter of a wave on.
fn one_wave() -> ParityCase {
    let sea = Sea::from_waves(&[Wave::new(64.0).amplitude(1.0)], 0.0, None).unwrap();
    ParityCase::new(&sea.at(0.0).unwrap(), &[DVec2::ZERO, dvec2(16.0, 0.0)]).unwrap()
}

#[test]
fn one_wave_has_the_words_of_its_formula() {
    let case = one_wave();
    assert_eq!((case.table().len(), case.texels().len(), case.points().len()), (2048, 1, 8 * 64));
    assert_eq!(case.points()[1], [[16 * 4096, 0, 0, 0], [0; 4]]);
    for (words, offset) in case.expected().iter().zip([[0, 65_536, 0], [-65_536, 0, 0]]) {
        assert!(words.iter().zip(offset).all(|(word, part)| (word - part).abs() < 66), "{words:?}");
        assert_eq!(words[3..], [0; 13]);
    }
}

#[test]
fn the_first_word_that_differs_is_named() {
    let case = one_wave();
    let mut words = case.expected().to_vec();
    assert_eq!(case.compare(&bytes(&words)), Ok(()));
    let mut message_with = |point: usize, word: usize| {
        words[point][word] ^= 1;
        case.compare(&bytes(&words)).unwrap_err().to_string()
    };
    assert_eq!(
        message_with(511, 15),
        "padding of trochoid_sample_filtered at (16.000, 0.000) must be 0, got 1 \
         (words[8191]; 1 of 8192 differ)"
    );
    assert_eq!(
        message_with(2 * 64 + 1, 5),
        "normal.z of trochoid_sample_rest at (16.000, 0.000) must be 0, got 1 \
         (words[2069]; 2 of 8192 differ)"
    );
    assert!(message_with(64, 0).starts_with("result of trochoid_height at (0.000, 0.000)"));
    assert!(message_with(0, 2).starts_with("z of trochoid_displacement at (0.000, 0.000)"));
}

#[test]
fn bad_input_is_refused() {
    let error = one_wave().compare(&[0; 7]).unwrap_err();
    assert_eq!(error.to_string(), "words must be 32768 bytes, 64 for each point, got 7");
    let sea = Sea::from_waves(&[], 0.0, None).unwrap();
    let refusal = |points: &[DVec2]| ParityCase::new(&sea.at(0.0).unwrap(), points).unwrap_err();
    assert_eq!(refusal(&[]), Error::PositionCount(0));
    let too_many = refusal(&vec![DVec2::ZERO; MAX_POSITIONS + 1]).to_string();
    assert_eq!(too_many, "positions must number from 1 to 65536, got 65537");
    assert!(refusal(&[DVec2::NAN]).to_string().contains("x must be from"));
}

#[test]
fn a_seed_gives_one_case_and_the_cases_call_every_function() {
    let mut called = [false; 23];
    for &(name, kind) in Kind::ALL {
        let cases = [0, 1, 2, 3, u64::MAX].map(|seed| ParityCase::seeded(kind, seed).unwrap());
        assert_eq!(cases[2].name(), format!("{name}-2"));
        assert_eq!(
            format!("{:?}", cases[2]),
            format!("{:?}", ParityCase::seeded(kind, 2).unwrap())
        );
        assert!(cases[2].table() != cases[3].table());
        for case in cases {
            assert_eq!(case.texels().len() > 1, matches!(kind, Kind::Site | Kind::Disturbed));
            case.points().iter().for_each(|point| called[point[0][3] as usize] = true);
        }
    }
    assert_eq!(called, [true; 23]);
}

#[test]
fn every_seed_gives_a_sea_at_any_detail() {
    let mut counts = [0; 5];
    for (seed, &(_, kind)) in (0..800).zip(Kind::ALL.iter().cycle()) {
        let simple = [seed as u32 % 5, seed as u32 % 7];
        for detail in [Generator::FULL_DETAIL, simple] {
            let case = Generator::simplified(seed, detail).case(kind, Physics::V2, [1, 9]);
            let sea = case.sea().unwrap_or_else(|error| panic!("{seed}, {detail:?}: {error}"));
            case.surface(&sea).unwrap();
            if kind == Kind::Disturbed {
                continue;
            }
            assert!(kind == Kind::Site || case.changes.is_empty() == (kind == Kind::Open));
            if let Some(site) = case.site.filter(|_| detail != simple) {
                let (bed, noise) = (site.bed.is_some(), site.noise.is_some());
                let has = [
                    bed,
                    noise,
                    !site.lakes.is_empty(),
                    !site.rivers.is_empty(),
                    !case.changes.is_empty(),
                ];
                counts.iter_mut().zip(has).for_each(|(count, has)| *count += u32::from(has));
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 30), "of 200 sites: {counts:?}");
}

#[test]
fn a_failing_case_shrinks() {
    use strategy::proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&strategy::case(200), |case| {
        if case.points.len() < 3 { Ok(()) } else { Err(TestCaseError::fail("three points")) }
    });
    let Err(TestError::Fail(_, case)) = outcome else { panic!("no case has three points") };
    assert!(case.points.len() == 3 && case.desc.waves.len() <= 3, "{case:?}");
    assert_eq!(case.time.fract() * 8.0 % 1.0, 0.0);
}

/// Debug prints every digit and the sign of zero, so equal text is equal bits.
fn assert_words_read_as_queries(surface: &Surface, point: DVec2) {
    let words = |function| shader::evaluate(surface, function, point);
    let ([x, y, z, ..], [height, bed, ..]) =
        (words(Function::Displacement), words(Function::Height));
    let read = (
        shader::read_displacement([x, y, z]),
        shader::read_height(surface, [height, bed]),
        shader::read_sample(surface, point, words(Function::Sample)),
        shader::read_sample_rest(surface, point, words(Function::SampleRest)),
    );
    let (moved, height) = (surface.displacement(point), surface.height(point));
    let queried = (moved, height, surface.sample(point), surface.sample_rest(point));
    assert_eq!(format!("{read:?}"), format!("{queried:?}"));

    let Some(site) = surface.sea().site() else { return };
    let place = site.place(point);
    assert_eq!(site.basins().nth(words(Function::Basin)[0] as usize), Some(place.basin));
    if surface.basin() == Some(place.basin) {
        let [bed, slope_x, slope_z, level, shore, x, z, along, across, lag, surf, ..] =
            words(Function::Place).map(|word| f64::from(word) / 65536.0);
        let (datum, period) = (surface.level(), surface.shore_waves().unwrap().period);
        // A shader's level includes the tide, as a sample's does.
        let still = if surface.sea().site().unwrap().tides() == [0.0; 2] {
            place.level
        } else {
            surface.sample(point).level
        };
        assert_eq!(
            [datum + bed, datum + level, shore, lag / 16.0 * period, surf],
            [place.bed_height, still, place.shore, place.lag, place.surf]
        );
        assert_eq!([dvec2(x, z), dvec2(along, across) * 16.0], [place.current, place.stream]);
        let normal = DVec3::new(-slope_x, 1.0, -slope_z);
        assert_eq!(normal / normal.length(), place.bed_normal);
    }
}

/// So a shader that passes the kit gives what `Surface` and `Site` answer.
#[test]
fn expected_words_read_back_as_the_queries_answers() {
    for (seed, &(_, kind)) in (0..96).zip(Kind::ALL.iter().cycle()) {
        let case = Generator::new(seed).case(kind, Physics::V2, [32; 2]);
        let sea = case.sea().unwrap();
        let whole = case.surface(&sea).unwrap();
        let basins = match sea.site() {
            Some(site) => site.basins().map(|basin| whole.within(basin).unwrap()).collect(),
            None => vec![whole],
        };
        for surface in basins {
            case.points.iter().for_each(|&point| assert_words_read_as_queries(&surface, point));
        }
    }
}

#[test]
fn a_ready_shader_holds_the_library_and_the_function() {
    for &(name, dialect) in Dialect::ALL {
        for site in [false, true] {
            let test = TestShader::new(dialect).site(site).disturbances(!site);
            let library = shader::Library::new(dialect).site(site).disturbances(!site).text();
            let ready = test.ready();
            assert_eq!(ready.contains("trochoid_disturbed_"), !site, "{name}");
            assert!(ready.contains(&library) && ready.contains(&test.function()), "{name}");
            assert_eq!(ready.contains("trochoid_site_"), site, "{name}");
        }
    }
}
