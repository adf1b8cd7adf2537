//! Real NDBC files, against the heights that the wavespectra package gives them. These are not part
//! of the project: set `TROCHOID_OUTSIDE` to a folder whose `buoy` holds each file beside its
//! `.expected.csv`.

use crate::refused;
use std::collections::HashMap;
use wave_core::{Sea, SeaDesc};
use wave_io::buoy::BuoyFile;

#[test]
#[ignore = "needs TROCHOID_OUTSIDE"]
fn outside_records_give_their_expected_heights() {
    let mut compared = 0;
    for entry in crate::outside().join("buoy").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let Some(name) = path.to_str().unwrap().strip_suffix(".expected.csv") else { continue };
        let file = BuoyFile::load(name).unwrap();
        let mut expected = csv::Reader::from_path(&path).unwrap();
        let rows: Vec<HashMap<String, String>> = expected.deserialize().flatten().collect();
        assert_eq!(file.times().len(), rows.len(), "{name}");

        for ((row, time), number) in rows.iter().zip(file.times()).zip(1..) {
            assert_eq!(time.to_string(), row["time_utc"], "{name}");
            assert_eq!(file.at(time), file.row(number));
            if row["missing"] == "1" {
                refused(file.row(number), Some(number + 1), "is missing");
                continue;
            }
            let sea = Sea::new(&SeaDesc::default().spectrum(file.row(number).unwrap())).unwrap();
            let height = sea.at(0.0).unwrap().summary().significant_height;
            let wanted: f64 = row["hm0_wavespectra_notail_m"].parse().unwrap();
            assert!(
                (height / wanted - 1.0).abs() < 1e-6,
                "{name} row {number}: {height}, {wanted}"
            );
            compared += 1;
        }
    }
    assert!(compared > 0, "no expected heights were found");
}

#[test]
#[ignore = "needs TROCHOID_OUTSIDE"]
fn outside_files_of_directions_are_told_by_their_content() {
    let mut verdicts = [0; 2];
    for entry in crate::outside().join("buoy/directional").read_dir().unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        let is_density = name.ends_with(".data_spec") || name.as_bytes()[5] == b'w';
        let text = std::fs::read_to_string(entry.path()).unwrap();
        let (header, rows) = text.split_once('\n').unwrap();
        for line in rows.lines() {
            match BuoyFile::parse(&format!("{header}\n{line}")) {
                Ok(_) => assert!(is_density, "{name}: {line}"),
                Err(error) => assert!(!is_density && error.message().contains("wave directions")),
            }
            verdicts[usize::from(is_density)] += 1;
        }
    }
    assert!(verdicts[0] > 0 && verdicts[1] > 0);
}
