//! Measured directions: NDBC's five files, ranges of records, and tables.

use crate::refused;
use std::f64::consts::TAU;
use std::fs;
use std::path::Path;
use wave_core::glam::DVec2;
use wave_core::{Sea, Spectrum, SpectrumKind};
use wave_io::{Scene, spectrum};

/// A station's yearly and realtime files. The 02:00 row has no directions.
fn station() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (letter, extension, title, rows, scale) in [
        (
            "w",
            "data_spec",
            "Sep_Freq < spec_1",
            [[0., 4., 1.], [0., 9., 2.], [0., 1., 1.], [0., 2., 2.]],
            1.0,
        ),
        (
            "d",
            "swdir",
            "alpha1_1",
            [[999., 270., 0.], [999., 280., 0.], [999.; 3], [999., 90., 90.]],
            1.0,
        ),
        (
            "i",
            "swdir2",
            "alpha2_1",
            [[999., 272., 999.], [999., 280., 0.], [999.; 3], [999., 90., 90.]],
            1.0,
        ),
        (
            "j",
            "swr1",
            "r1_1",
            [[999., 90., 50.], [999., 80., 50.], [999.; 3], [999., 70., 70.]],
            0.01,
        ),
        (
            "k",
            "swr2",
            "r2_1",
            [[999., 70., 999.], [999., 50., 25.], [999.; 3], [999., 40., 40.]],
            0.01,
        ),
    ] {
        let mut yearly = String::from("#YY  MM DD hh mm .0500 .1000 .1400\n");
        let mut lines = Vec::new();
        for (hour, [a, b, c]) in rows.into_iter().enumerate() {
            yearly += &format!("2024 03 04 {hour:02} 00 {a} {b} {c}\n");
            let [a, b, c] =
                [a, b, c].map(|value: f64| if value < 999.0 { value * scale } else { value });
            let first = if letter == "w" { "0.2 " } else { "" };
            lines.push(format!(
                "2024 03 04 {hour:02} 00 {first}{a:.2} (0.050) {b:.2} (0.100) {c:.2} (0.140)\n"
            ));
        }
        lines.push(format!("#YY  MM DD hh mm {title} (freq_1) ... >\n"));
        lines.reverse();
        fs::write(folder.path().join(format!("99999{letter}2024.txt")), yearly).unwrap();
        fs::write(folder.path().join(format!("99999.{extension}")), lines.concat()).unwrap();
    }
    folder
}

fn buoy(folder: &Path, keys: &str) -> Result<Scene, wave_io::Error> {
    Scene::parse(&format!("format = 2\n[[sea.spectrum]]\nkind = 'buoy'\n{keys}"), folder)
}

#[test]
fn yearly_and_realtime_files_give_the_same_moments_in_the_scenes_axes() {
    let folder = station();
    // From the west is along +X, and from the north along +Z.
    let moments = vec![[0.0; 4], [0.0, 0.9, 2.0, 0.7], [90.0, 0.5, 90.0, 0.25]];
    let expected = Spectrum::moments(vec![0.05, 0.1, 0.14], vec![0.0, 4.0, 1.0], moments);
    for keys in [
        "file = '99999w2024.txt'\nrow = 1\ndirectional = true",
        "file = '99999.data_spec'\nrow = 4\ndirectional = true",
        "file = '99999.data_spec'\nrow = 4\nalpha1 = '99999d2024.txt'\nalpha2 = '99999.swdir2'\n\
         r1 = '99999j2024.txt'\nr2 = '99999.swr2'",
    ] {
        let scene = buoy(folder.path(), keys).unwrap();
        assert_eq!(scene.sea.spectra, std::slice::from_ref(&expected), "{keys}");
        assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene);
    }
    for (keys, line, words) in [
        ("row = 3\ndirectional = true", 5, "is missing the directions of most"),
        ("row = 1\ndirectional = true\nspread = 20", 7, "spread cannot be given with measured"),
        ("row = 1\nalpha1 = '99999d2024.txt'", 2, "alpha2 is missing"),
        (
            "row = 1\nalpha1 = '99999.swr1'\nalpha2 = 'a'\nr1 = 'a'\nr2 = 'a'",
            6,
            "holds r1, and not alpha1",
        ),
        (
            "row = 1\nalpha1 = '99999.swdir'\nalpha2 = '99999.swdir2'\nr1 = '99999d2024.txt'\nr2 = 'a'",
            6,
            "cannot hold r1",
        ),
        ("rows = [1, 9]", 5, "row must be from 1 to 4"),
        ("rows = [1, 2]\n[[weather]]\nstart = 0\nduration = 1", 5, "there can be no [[weather]]"),
    ] {
        refused(
            buoy(folder.path(), &format!("file = '99999w2024.txt'\n{keys}")),
            Some(line),
            words,
        );
    }
}

#[test]
fn a_range_of_rows_reaches_each_record_at_its_time() {
    let folder = station();
    let record = |row| {
        let scene = buoy(
            folder.path(),
            &format!("file = '99999w2024.txt'\ndirectional = true\nrow = {row}"),
        );
        Sea::new(&scene.unwrap().sea).unwrap()
    };
    for range in [
        "file = '99999w2024.txt'\nrows = [1, 4]",
        "file = '99999.data_spec'\nrows = [1, 4]",
        "file = '99999.data_spec'\ntime = 2024-03-03T23:30:00Z\nuntil = '4 Mar 2024 09:00'",
    ] {
        let scene = buoy(folder.path(), &format!("directional = true\n{range}")).unwrap();
        assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene);
        let sea = scene.build_sea(&mut |_| ()).unwrap();
        for (row, time) in [(1, 0.0), (2, 3600.0), (4, 10_800.0)] {
            let sample = |sea: &Sea| sea.at(time).unwrap().sample(DVec2::ONE);
            assert_eq!(sample(&sea), sample(&record(row)), "{range}");
        }
    }
}

#[test]
fn a_row_under_named_columns_is_never_taken_for_the_top_of_a_matrix() {
    let read = |text: &str| wave_io::spectrum::read_directional(text.as_bytes());
    let plain = "frequency,direction,density\n0.1,0,1\n0.1,90,2\n0.2,0,3\n0.2,90,4\n";
    assert_eq!(read(&plain.replace(',', ", ")).unwrap(), read(plain).unwrap());
    crate::refused(read(&plain.replacen("0.1", "n/a", 1)), Some(2), "frequency");
}

#[test]
fn a_table_reads_the_same_in_rows_and_as_a_matrix_either_way_round() {
    let expected = Spectrum::directional(
        vec![0.1, 0.2],
        vec![0.0, 120.0, 240.0],
        vec![1.0, 2.0, 3.0, 0.4, 0.5, 0.6],
    );
    for text in [
        "freq,dir,efth\n0.2,240,.6\n0.2,120,.5\n0.2,0,.4\n0.1,0,1\n0.1,120,2\n0.1,240,3\n",
        "Site 4\r\n\r\nDirection (deg);Frequency [Hz];Density (m²/Hz/deg)\r\n0;0,1;1\r\n120;0,1;2\r\n\
         240;0,1;3\r\n;;\r\n0;0,2;0,4\r\n120;0,2;0,5\r\n240;0,2;0,6\r\n",
        "freq\\dir,0,120,240,360\n0.1,1,2,3,1\n0.2,0.4,0.5,0.6,0.4\n",
        "A title\n\t0,1\t0,2\n240\t3\t0,6\n\n120\t2\t0,5\n0\t1\t0,4\n",
    ] {
        assert_eq!(spectrum::read_directional(text.as_bytes()).as_ref(), Ok(&expected), "{text}");
    }
    for (text, line, words) in [
        ("f,dir,s\n0.1,0,1\n0.1,90,1\n0.2,0,1\n", None, "0.2 Hz and 90° is missing"),
        ("f,dir,s\n0.1,0,1\n0.2,90,1\n0.1,0,1\n", None, "given twice"),
        ("f,0,3.14\n0.1,1,1\n0.2,1,1\n", None, "must be in degrees"),
        ("f,0,90\n0.1,1,1\n0.2,1\n", Some(3), "1 values for 2 columns"),
        ("f,dir,s (m2/Hz/rad)\n0.1,0,1\n", Some(1), "must be in m²/Hz per degree"),
        ("f,s\n0.1,1\n", Some(1), "frequency, direction and density"),
    ] {
        refused(spectrum::read_directional(text.as_bytes()), line, words);
    }
}

#[test]
fn a_scene_must_say_what_a_files_angles_are() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("s.csv"), "f,0,90\n0.1,0.01,0\n0.2,0,0\n").unwrap();
    let read = |keys: &str| {
        let text =
            format!("format = 2\n[[sea.spectrum]]\nkind = 'directional'\nfile = 's.csv'\n{keys}");
        Scene::parse(&text, folder.path())
    };
    refused(read(""), Some(2), "angles must say what the file's directions are");
    for (angles, first) in [("coming-from", 90.0), ("going_to", -90.0), ("Scene", 0.0)] {
        let scene = read(&format!("angles = '{angles}'")).unwrap();
        let SpectrumKind::Directional { directions, .. } = &scene.sea.spectra[0].kind else {
            panic!()
        };
        assert_eq!(directions, &[first, first + 90.0]);
        assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene);
    }
}

/// Against the moments of NDBC's own files, which this test reads with a plain split.
#[test]
#[ignore = "needs TROCHOID_OUTSIDE"]
fn outside_directional_records_give_their_height_direction_and_spread() {
    let folder = crate::outside().join("buoy/directional");
    let mut worst = [0.0_f64; 3];
    for (names, scale) in [
        (["41010w2019.txt", "41010d2019.txt", "41010j2019.txt"], 0.01),
        (["41010.data_spec", "41010.swdir", "41010.swr1"], 1.0),
    ] {
        let numbers =
            |line: &str| Vec::from_iter(line.split([' ', '(', ')']).flat_map(str::parse::<f64>));
        let files = names.map(|name| {
            Vec::from_iter(fs::read_to_string(folder.join(name)).unwrap().lines().map(numbers))
        });
        for row in 1..files[0].len() {
            let every = |file: usize, skip: usize| match scale == 1.0 {
                true => Vec::from_iter(files[file][row][5 + skip..].iter().copied().step_by(2)),
                false => files[file][row][5..].to_vec(),
            };
            let f = if scale == 1.0 { every(1, 1) } else { files[0][0].clone() };
            let (density, alpha, r1) = (every(0, 1), every(1, 0), every(2, 0));
            let (mut variance, mut moment) = (0.0, DVec2::ZERO);
            for bin in (0..f.len()).filter(|&bin| density[bin] > 0.0) {
                let [low, high] = [bin.saturating_sub(1), (bin + 1).min(f.len() - 1)];
                let energy = density[bin] * (f[high] - f[low]) / (high - low) as f64;
                // Waves from the north travel along +Z, and those from the east along −X.
                let (east, north) = alpha[bin].to_radians().sin_cos();
                (variance, moment) = (
                    variance + energy,
                    moment + DVec2::new(-east, north) * r1[bin] * scale * energy,
                );
            }
            for seed in 0..4 {
                let keys = format!("file = '{}'\ndirectional = true\nrow = {row}", names[0]);
                let sea = Sea::new(&buoy(&folder, &keys).unwrap().sea.seed(seed)).unwrap();
                let surface = sea.at(0.0).unwrap();
                let energies = surface
                    .waves()
                    .map(|wave| (0.5 * wave.amplitude.powi(2), wave.wave_vector.normalize()));
                let (drawn, along) =
                    energies.fold((0.0, DVec2::ZERO), |sum, (e, to)| (sum.0 + e, sum.1 + to * e));
                let spread = |mean: DVec2| (2.0 * (1.0 - mean.length())).sqrt() * 360.0 / TAU;
                let errors = [
                    (drawn / variance).sqrt() - 1.0,
                    moment.angle_to(along).to_degrees(),
                    spread(along / drawn) - spread(moment / variance),
                ];
                worst = std::array::from_fn(|part| worst[part].max(errors[part].abs()));
            }
        }
    }
    println!("height, direction and spread: {worst:?}");
    assert!(worst[0] < 1e-4 && worst[1] < 0.1 && worst[2] < 0.1, "{worst:?}");
}
