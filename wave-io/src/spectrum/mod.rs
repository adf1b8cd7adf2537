//! A measured spectrum from a CSV with the columns `frequency`, in Hz, and `density`, in m²/Hz.
//!
//! Other columns are ignored, and a table of just two columns needs no header. Frequencies may
//! rise or fall. [`load_directional`] reads a table by frequency and direction.

mod directional;

pub use directional::{load_directional, read_directional};

use crate::columns::{self, Column};
use crate::limits::SPECTRUM_BYTES;
use crate::{Error, input};
use std::io::Read;
use std::path::Path;
use wave_core::Spectrum;
use wave_core::limits::TABLE_ROWS;

const FREQUENCY: Column = Column {
    names: &["frequency", "freq", "f"],
    units: &["hz", "hertz", "1/s"],
    unit: "Hz",
    range: 0.0..=1000.0,
};

const COLUMNS: [Column; 2] = [
    FREQUENCY,
    Column {
        names: &["density", "spectral density", "spectral_density", "efth", "s(f)", "s"],
        units: &["m2/hz", "m2_hz", "m2_per_hz", "m2hz-1", "m*m/hz", "m2s", "m2*s"],
        unit: "m²/Hz",
        range: 0.0..=1e9,
    },
];

/// Reads the spectrum in a file. Its direction, spread and wave count are the defaults.
pub fn load(path: impl AsRef<Path>) -> Result<Spectrum, Error> {
    input::parse_file(path.as_ref(), SPECTRUM_BYTES, parse)
}

/// Reads the spectrum in a stream.
pub fn read(reader: impl Read) -> Result<Spectrum, Error> {
    input::parse_stream(reader, SPECTRUM_BYTES, parse)
}

fn parse(text: &str) -> Result<Spectrum, Error> {
    let mut rows: Vec<[f64; 2]> = Vec::new();
    columns::read(text, &COLUMNS, |row @ [frequency, _]| {
        if rows.len() == TABLE_ROWS {
            return Err(format!("a spectrum must have at most {TABLE_ROWS} rows"));
        }
        if let Some(&[last, _]) = rows.last() {
            let turns = rows.len() > 1 && (frequency > last) != (last > rows[0][0]);
            if frequency == last || turns {
                return Err(format!(
                    "frequency must rise or fall from row to row, got {frequency} after {last}"
                ));
            }
        }
        rows.push(row);
        Ok(())
    })?;
    match rows.as_slice() {
        [first, second, ..] if first[0] > second[0] => rows.reverse(),
        [_, _, ..] => {}
        _ => {
            return Err(Error::new(format!("a spectrum needs 2 rows or more, got {}", rows.len())));
        }
    }
    let (frequency, density) = rows.into_iter().map(|[f, s]| (f, s)).unzip();
    Ok(Spectrum::table(frequency, density))
}
