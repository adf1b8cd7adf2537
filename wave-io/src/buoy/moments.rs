//! Reads a station's four files of directions, and joins them to its densities.

use super::directions::QUANTITIES;
use super::{BuoyFile, Time, for_each_line, read_file};
use crate::Error;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use wave_core::{Compass, Spectrum, SpectrumKind};

/// The same band's frequency differs by less than this from file to file, in hertz.
const SAME_FREQUENCY: f64 = 6e-4;

/// One quantity by time: pairs of a frequency and its value, or why the row cannot be used.
struct Quantity(BTreeMap<Time, Result<Vec<[f64; 2]>, String>>);

impl Quantity {
    fn parse(text: &str, name: &str) -> Result<Self, Error> {
        let mut rows = BTreeMap::new();
        for_each_line(text, |layout, _, row| {
            if let Some(other) = layout.quantity.filter(|&other| other != name) {
                return Err(Error::new(format_args!("the file holds {other}, and not {name}")));
            }
            rows.extend(row.map(|(time, values)| (time, layout.known(&values))));
            Ok(())
        })?;
        let values = rows.values_mut().flatten().flatten().map(|bin| &mut bin[1]);
        let mut values: Vec<_> = values.collect();
        let greatest = values.iter().fold(0.0, |greatest, value| value.max(greatest));
        let is_angle = name.starts_with("alpha");
        if greatest > if is_angle { 360.0 } else { 100.0 } {
            return Err(Error::new(format_args!(
                "the file cannot hold {name}: it reaches {greatest}"
            )));
        }
        // Archives give r1 and r2 in hundredths.
        if !is_angle && greatest > 1.0 {
            values.iter_mut().for_each(|value| **value /= 100.0);
        }
        Ok(Self(rows))
    }
}

/// A row's spectrum with its directions. A band that lacks them has energy from all round.
fn join(
    table: &Spectrum,
    time: Time,
    files: &[Quantity],
    compass: Compass,
) -> Result<Spectrum, String> {
    let SpectrumKind::Table { frequency, density } = &table.kind else { return Ok(table.clone()) };
    let rows = files.iter().zip(QUANTITIES).map(|(file, name)| match file.0.get(&time) {
        Some(row) => row.as_ref().map_err(|reason| format!("of {name} {reason}")),
        None => Err(format!("is missing from the file of {name}")),
    });
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    let moments = frequency.iter().map(|&f| {
        let value = |quantity: usize| {
            let row = rows[quantity];
            let bin = row.get(row.partition_point(|bin| bin[0] < f - SAME_FREQUENCY));
            bin.filter(|bin| bin[0] < f + SAME_FREQUENCY).map(|bin| bin[1])
        };
        let moment = |order: usize| Some([compass.coming_from(value(order)?), value(order + 2)?]);
        // With no second moment, the first alone gives a wrapped Cauchy distribution.
        moment(0).map(|[alpha1, r1]| {
            let [alpha2, r2] = moment(1).unwrap_or([alpha1, r1 * r1]);
            [alpha1, r1, alpha2, r2]
        })
    });
    let moments: Vec<_> = moments.collect();
    let unknown: f64 =
        density.iter().zip(&moments).filter(|bin| bin.1.is_none()).map(|bin| bin.0).sum();
    if unknown > 0.5 * density.iter().sum::<f64>() {
        return Err("is missing the directions of most of its energy".into());
    }
    let moments = moments.into_iter().map(Option::unwrap_or_default).collect();
    Ok(Spectrum::moments(frequency.clone(), density.clone(), moments))
}

impl BuoyFile {
    /// Adds the station's files of α1, α2, r1 and r2, in that order, so that each row's spectrum has
    /// its measured directions. Rows are matched by time. `compass` says where north lies.
    ///
    /// **Experimental.**
    pub fn with_directions(
        mut self,
        paths: &[PathBuf; 4],
        compass: Compass,
    ) -> Result<Self, Error> {
        let read =
            |(path, name): (&PathBuf, _)| read_file(path, |text| Quantity::parse(text, name));
        let files = paths.iter().zip(QUANTITIES).map(read).collect::<Result<Vec<_>, _>>()?;
        for row in &mut self.rows {
            if let Ok(table) = &row.spectrum {
                row.spectrum = join(table, row.time, &files, compass);
            }
        }
        Ok(self)
    }

    /// Where NDBC's names put those four files, beside a file of densities: `41010d2019.txt`, and
    /// `i`, `j` and `k`, beside `41010w2019.txt`; or `.swdir`, `.swdir2`, `.swr1` and `.swr2`
    /// beside `.data_spec`.
    ///
    /// **Experimental.**
    pub fn direction_files(density: impl AsRef<Path>) -> Result<[PathBuf; 4], Error> {
        let path = density.as_ref();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let lower = name.to_ascii_lowercase();
        let (old, new) = match lower.rfind(".data_spec") {
            Some(dot) => (dot + 1..dot + ".data_spec".len(), ["swdir", "swdir2", "swr1", "swr2"]),
            None if lower.get(5..6) == Some("w") => (5..6, ["d", "i", "j", "k"]),
            None => {
                let rule = "its name is not NDBC's, so name the files of alpha1, alpha2, r1 and r2";
                return Err(Error::new(rule).in_file(path));
            }
        };
        let is_upper = name[old.clone()] != lower[old.clone()];
        Ok(new.map(|part| {
            let part = if is_upper { part.to_ascii_uppercase() } else { part.into() };
            path.with_file_name([&name[..old.start], &part, &name[old.end..]].concat())
        }))
    }
}
