//! Spectral wave density files from NOAA's National Data Buoy Center (NDBC).
//!
//! ```
//! let text = "YYYY MM DD hh .05 .10 .15\n2003 02 01 06 1.5 8.25 2.0\n";
//! let file = wave_io::buoy::BuoyFile::parse(text)?;
//! let spectrum = file.at("2003-02-01 06:00".parse()?)?.direction(45.0);
//! let desc = wave_core::SeaDesc::default().spectrum(spectrum);
//! # Ok::<(), wave_io::Error>(())
//! ```

mod directions;
mod layout;
mod time;

pub use time::Time;

use crate::limits::{BUOY_BYTES, BUOY_ROWS};
use crate::{Error, input};
use layout::Layout;
use std::path::{Path, PathBuf};
use wave_core::Spectrum;

/// A buoy's records, one spectrum to a row, in any of NDBC's historical or realtime layouts.
#[derive(Clone, Debug)]
pub struct BuoyFile {
    path: Option<PathBuf>,
    /// Never empty.
    rows: Vec<Row>,
}

#[derive(Clone, Debug)]
struct Row {
    line: usize,
    time: Time,
    /// Whether its values look like directions, if they can be judged.
    is_directional: Option<bool>,
    /// A missing or damaged row does not affect the others. The reason continues "row 3 ...".
    spectrum: Result<Spectrum, String>,
}

impl BuoyFile {
    /// Reads a file. One whose name ends in `.gz`, as NDBC's archives do, is unpacked.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let read = || {
            let file = input::open(path, BUOY_BYTES)?;
            if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz")) {
                input::parse_stream(
                    flate2::read::MultiGzDecoder::new(file),
                    BUOY_BYTES,
                    Self::parse,
                )
            } else {
                input::parse_stream(file, BUOY_BYTES, Self::parse)
            }
        };
        let file = Self { path: Some(path.to_owned()), ..read().map_err(|e| e.in_file(path))? };
        // The name counts only where the content cannot tell, which is in no whole file of NDBC's.
        if directions::is_name(path) && file.rows.iter().all(|row| row.is_directional.is_none()) {
            let advice = directions::ADVICE;
            return Err(file.error(format!("by its name the file holds wave directions; {advice}")));
        }
        Ok(file)
    }

    /// Reads a file's text. Several files may be joined end to end, each with its own header.
    /// NDBC's files of wave directions are refused.
    pub fn parse(text: &str) -> Result<Self, Error> {
        input::check_size(text.len() as u64, BUOY_BYTES)?;
        let (mut layout, mut rows, mut first_row) = (None, Vec::new(), 0);
        for (text, line) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            let refuse = |reason| Error::new(reason).on_line(line);
            if let Some(header) = Layout::from_header(text).map_err(refuse)? {
                check_densities(&rows[first_row..])?;
                (layout, first_row) = (Some(header), rows.len());
            } else if let Some(layout) = &layout {
                rows.extend(layout.row(text, line).map_err(refuse)?);
            }
            // A short row takes twenty times its text, and a few kilobytes of gzip hold millions.
            if rows.len() > BUOY_ROWS {
                return Err(refuse(format!("the file must have at most {BUOY_ROWS} rows")));
            }
        }
        check_densities(&rows[first_row..])?;
        match layout {
            None => Err(Error::new(
                "not an NDBC spectral density file: no header starts with \"YY MM DD hh\"",
            )),
            Some(_) if rows.is_empty() => Err(Error::new("the file has a header but no rows")),
            Some(_) => Ok(Self { path: None, rows }),
        }
    }

    /// The time of every row, missing ones included, in the file's order.
    pub fn times(&self) -> impl ExactSizeIterator<Item = Time> {
        self.rows.iter().map(|row| row.time)
    }

    /// The spectrum in a row, counted from 1 without the header. Its direction, spread and wave
    /// count are the defaults. A row that NDBC marks as missing is an error.
    pub fn row(&self, number: usize) -> Result<Spectrum, Error> {
        let Some(row) = number.checked_sub(1).and_then(|index| self.rows.get(index)) else {
            let count = self.rows.len();
            return Err(self.error(format!("row must be from 1 to {count}, got {number}")));
        };
        row.spectrum.clone().map_err(|reason| {
            self.error(format!("row {number} ({}) {reason}", row.time)).on_line(row.line)
        })
    }

    /// The spectrum in the row that has exactly this time. If none has, the error names the nearest.
    pub fn at(&self, time: Time) -> Result<Spectrum, Error> {
        let numbered = || self.rows.iter().zip(1..);
        let (nearest, number) = numbered()
            .min_by_key(|(row, _)| row.time.distance(time))
            .expect("a file without rows is refused");
        if nearest.time != time {
            return Err(self.error(format!(
                "no row has the time {time}; the nearest is row {number}, at {}",
                nearest.time
            )));
        }
        match numbered().find(|(row, _)| row.time == time && row.spectrum != nearest.spectrum) {
            Some((_, other)) => Err(self.error(format!(
                "rows {number} and {other} differ but both have the time {time}; choose one by row"
            ))),
            None => self.row(number),
        }
    }

    fn error(&self, message: String) -> Error {
        match &self.path {
            Some(path) => Error::new(message).in_file(path),
            None => Error::new(message),
        }
    }
}

/// Refuses the rows under one header if most look like directions. A few odd rows do not count.
fn check_densities(rows: &[Row]) -> Result<(), Error> {
    let count = |verdict| rows.iter().filter(|row| row.is_directional == Some(verdict)).count();
    match rows.iter().find(|row| row.is_directional == Some(true)) {
        Some(first) if count(true) > count(false) => Err(Error::new(format_args!(
            "the values do not fall at high frequencies as a sea's energy must, so the file holds \
             wave directions; {}",
            directions::ADVICE
        ))
        .on_line(first.line)),
        _ => Ok(()),
    }
}
