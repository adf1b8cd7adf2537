use crate::{refused, table};
use glam::dvec3;
use proptest::prelude::*;
use std::fs;
use std::io::ErrorKind;
use wave_core::{SeaDesc, Spectrum, SpectrumKind, Wave};
use wave_io::{Error, Scene};

/// Reads `body`, whose first line is the file's second.
fn parse(body: &str) -> Result<Scene, Error> {
    Scene::parse(&format!("format = 1\n{body}"), "")
}

const EVERYTHING: &str = r#"
start = -5
[sea]
seed = 18_446_744_073_709_551_615
level = -2
depth = 30.0
[[sea.wave]]
wavelength = 50
amplitude = 1.0
steepness = 0.25
speed = 4.5
direction = 30.0
phase = 90
[[sea.spectrum]]
kind = "JONSWAP"
height = 4.0
period = 9.0
gamma = 2.0
direction = -10
spread = 15
choppiness = 1.25
waves = 32.0
[[sea.spectrum]]
kind = "Pierson Moskowitz"
height = 1
period = 12
waves = 0x10
[[sea.spectrum]]
kind = "tma"
height = 2
period = 6
[[sea.spectrum]]
kind = "wind"
speed = 8
fetch = 5e4
[[sea.spectrum]]
kind = "table"
frequency = [0.1, 0.2]
density = [3, 1.5]
[camera]
eye = [1, 2, 3]
target = [4, 5, 6.5]
fov = 30
"#;

#[test]
fn every_key_reaches_its_field() {
    let wave = Wave::new(50.0).amplitude(1.0).steepness(0.25).speed(4.5);
    let peaked = Spectrum::new(SpectrumKind::Jonswap { height: 4.0, period: 9.0, gamma: 2.0 });
    let wanted = SeaDesc::default()
        .seed(u64::MAX)
        .level(-2.0)
        .depth(30.0)
        .wave(wave.direction(30.0).phase(90.0))
        .spectrum(peaked.direction(-10.0).spread(15.0).choppiness(1.25).waves(32))
        .spectrum(Spectrum::pierson_moskowitz(1.0, 12.0).waves(16))
        .spectrum(Spectrum::tma(2.0, 6.0))
        .spectrum(Spectrum::wind(8.0, Some(50_000.0)))
        .spectrum(Spectrum::table(vec![0.1, 0.2], vec![3.0, 1.5]));
    let scene = parse(EVERYTHING).unwrap();
    assert_eq!(scene.sea, wanted);
    assert_eq!(scene.start, Some(-5.0));
    let camera = scene.camera;
    assert_eq!((camera.eye, camera.target), (dvec3(1.0, 2.0, 3.0), dvec3(4.0, 5.0, 6.5)));
    assert_eq!(camera.fov, 30.0);
    assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene);
}

#[test]
fn all_but_format_is_optional() {
    assert_eq!(parse("").unwrap(), Scene::default());
    assert_eq!(parse("sea.level = 500").unwrap().camera.eye.y, 507.0);
    refused(Scene::parse("", ""), Some(1), "format is missing");
    refused(Scene::parse("\nformat = 3\nnovelty = 1", ""), Some(2), "format must be 1 or 2, got 3");
}

#[test]
fn mistakes_are_refused_by_name_and_line() {
    const WAVE: &str = "[[sea.wave]]\nwavelength = 9\namplitude = 0.1\n[[sea.wave]]\n";
    const SPECTRUM: &str = "[[sea.spectrum]]\n";
    for (head, tail, line, words) in [
        ("", "[see]", 2, "unknown key \"see\"; did you mean sea?"),
        ("[sea]\n", "colour = 1", 3, "sea: unknown key \"colour\"; the keys here are seed, level"),
        ("[sea]\n", "Depth = 1", 3, "did you mean depth?"),
        ("[sea]\n", "seed = -1", 3, "seed must be a whole number from 0"),
        ("[sea]\n", "depth = \"30\"", 3, "depth must be a number, got \"30\""),
        ("[sea]\n", "depth = 1,5", 3, "not valid TOML"),
        ("[sea]\n", "depth = 1\ndepth = 2", 4, "duplicate key, in \"depth = 2\""),
        ("[sea]\n", "depth =\u{a0}1", 3, "a no-break space"),
        ("", "[[sea]]", 2, "sea must be one table, written [sea]"),
        ("", "[sea.wave]", 2, "each [[sea.wave]]"),
        (WAVE, "wavelenght = 5", 6, "wave 2: unknown key \"wavelenght\"; did you mean wavelength?"),
        (WAVE, "amplitude = 1", 5, "wave 2: wavelength is missing"),
        (SPECTRUM, "height = 1", 2, "spectrum 1: kind is missing"),
        (SPECTRUM, "kind = \"swell\"", 3, "kind must be one of jonswap, pierson-moskowitz"),
        (SPECTRUM, "kind = \"tma\"\nheight = 1", 2, "period is missing"),
        (SPECTRUM, "kind = \"wind\"\nheight = 1", 4, "height does not belong to kind \"wind\""),
        (SPECTRUM, "gamma = 2\nkind = \"pierson-moskowitz\"", 3, "gamma does not belong"),
        (SPECTRUM, "kind = \"wind\"\nspeed = 1\nwaves = 1.5", 5, "waves must be a whole number"),
        (SPECTRUM, "kind = \"table\"\nfrequency = [\n1,\ntrue]", 6, "numbers, got true"),
        (SPECTRUM, "kind = \"table\"\nfile = \"a\"\ndensity = [1]", 4, "but not both"),
        (SPECTRUM, "kind = \"buoy\"\nfile = \"data\\new\"", 4, "forward slashes"),
        ("", "start = nan", 2, "start must be from"),
        ("[camera]\n", "fov = 180", 3, "camera: fov must be from 0.1 to 170 degrees, got 180"),
        ("[camera]\n", "eye = [1, 2]", 3, "eye must be a list of 3 numbers"),
        ("[camera]\n", "eye = [1, inf, 2]", 3, "eye must be from"),
        ("[camera]\n", "eye = [1, 1, 1]\ntarget = [1, 1, 1]", 4, "at least 1 mm from eye"),
    ] {
        refused(parse(&format!("{head}{tail}")), Some(line), words);
    }
    refused(parse(&"[[sea.wave]]\n".repeat(257)), Some(258), "at most 256 times, got 257");
}

#[test]
fn the_cores_refusals_are_put_on_their_lines() {
    // Each of the scene's numbers in turn is made bad, so no field can be missed.
    let lines: Vec<&str> = EVERYTHING.lines().collect();
    let mut tried = 0;
    for (index, line) in lines.iter().enumerate() {
        let Some((key, value)) = line.split_once(" = ") else { continue };
        if value.parse::<f64>().is_err() {
            continue;
        }
        for bad in ["nan", "inf", "-inf", "1e300", "-1e12"] {
            let (mut lines, line) = (lines.clone(), format!("{key} = {bad}"));
            lines[index] = &line;
            refused(parse(&lines.join("\n")), Some(index + 2), &format!("{key} must be"));
        }
        tried += 1;
    }
    assert_eq!(tried, 23);

    let wind = "[[sea.spectrum]]\nkind = 'wind'\nspeed = 5\n";
    refused(parse(&format!("{wind}waves = 0")), Some(5), "spectrum 1: waves must be from 1 to 256");
    refused(parse(&wind.repeat(5)), Some(14), "at most 256");
    refused(parse("[[sea.wave]]\nwavelength = 0\namplitude = 1"), Some(3), "wave 1: wavelength");
    refused(parse("[[sea.wave]]\nwavelength = 5"), Some(2), "amplitude or steepness must be given");
    let table = "[[sea.spectrum]]\nkind = 'table'\nfrequency = [0.1, 0.2]\ndensity = [1]";
    refused(parse(table), Some(5), "density must have one value for each frequency");
}

#[test]
fn measured_spectra_are_found_beside_the_scene_and_saved_within_it() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    fs::create_dir(&data).unwrap();
    let rows = "YYYY MM DD hh .1 .2\n2001 02 03 04 999 999\n2001 02 03 05 6 1.5\n";
    fs::write(data.join("buoy.txt"), rows).unwrap();
    fs::write(data.join("tank.csv"), "frequency,density\n0.1,6\n0.2,1.5\n").unwrap();
    let path = folder.path().join("scene.toml");
    let load = |keys: &str| {
        fs::write(&path, format!("\u{feff}format = 1\r\n[[sea.spectrum]]\r\n{keys}")).unwrap();
        Scene::load(&path)
    };
    let buoy = |keys: &str| load(&format!("kind = 'buoy'\nfile = 'data/buoy.txt'\n{keys}"));

    for scene in [
        buoy("row = 2"),
        buoy("time = 2001-02-03T05:00:00Z"),
        buoy("time = 2001-02-03 05:00"),
        buoy("time = '3 Feb 2001 05:00'"),
        load("kind = 'table'\nfile = 'data\\tank.csv'"),
    ] {
        assert_eq!(table(&scene.unwrap().sea.spectra[0]), (&[0.1, 0.2][..], &[6.0, 1.5][..]));
    }
    refused(buoy("row = 1"), Some(5), "buoy.txt:2: row 1 (2001-02-03T04:00) is missing");
    refused(buoy("time = 'soon'"), Some(5), "scene.toml:5: spectrum 1: time must be");
    refused(buoy(""), Some(2), "row or time must choose among 2 rows");
    refused(buoy("row = 2\ntime = 2001-02-03"), Some(6), "cannot both be given");
    let lost = load("kind = 'table'\nfile = 'lost.csv'");
    assert_eq!(lost.as_ref().unwrap_err().io_kind(), Some(ErrorKind::NotFound));
    refused(lost, Some(4), "lost.csv: cannot read");

    let scene = buoy("row = 2").unwrap();
    fs::remove_dir_all(data).unwrap();
    scene.save(&path).unwrap();
    assert_eq!(Scene::load(&path).unwrap(), scene);
}

#[test]
fn a_scene_that_would_not_load_is_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    let mut scene = Scene::default();
    scene.save(&path).unwrap();
    scene.camera.fov = f64::NAN;
    refused(scene.save(&path), None, "not saved: camera: fov must be");
    assert_eq!(Scene::load(&path).unwrap(), Scene::default());
}

#[test]
fn the_size_limit_is_one_mebibyte() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let head = "format = 1\n";
    fs::write(&file, head.to_owned() + &"#".repeat((1 << 20) - head.len())).unwrap();
    assert_eq!(Scene::load(&file).unwrap(), Scene::default());
    file.as_file().set_len((1 << 20) + 1).unwrap();
    refused(Scene::load(&file), None, "at most 1 MiB");
}

#[test]
fn presets_open_by_name() {
    for name in Scene::presets() {
        let scene = Scene::open(name).unwrap();
        assert!(scene.sea.spectra.len() + scene.site.lakes.len() > 0, "{name}");
        assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene, "{name}");
    }
    refused(Scene::open("osean"), None, "no such file, and the presets are ocean, storm");
    refused(Scene::open("./ocean"), None, "cannot read");
}

proptest! {
    #[test]
    fn saved_numbers_keep_their_bits(
        seed: u64,
        level in -1e4..1e4,
        wavelength in 0.05..2000.0,
        exponent in -300..0,
    ) {
        let wave = Wave::new(wavelength).amplitude(wavelength * 10_f64.powi(exponent - 2));
        let mut scene = Scene::default();
        scene.sea = SeaDesc::default().seed(seed).level(level).wave(wave);
        prop_assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene);
    }
}
