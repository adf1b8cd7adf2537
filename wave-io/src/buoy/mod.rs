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
mod moments;
mod time;

pub(crate) use directions::QUANTITIES;
pub use time::Time;

use crate::limits::{BUOY_BYTES, BUOY_ROWS};
use crate::{Error, input};
use layout::Layout;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use wave_core::{Change, SeaDesc, Spectrum};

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
        let file = Self { path: Some(path.to_owned()), ..read_file(path, Self::parse)? };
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
        let (mut rows, mut first_row) = (Vec::new(), 0);
        for_each_line(text, |layout, line, row| {
            match row {
                Some((time, values)) => {
                    let (is_directional, spectrum) =
                        (layout.is_directional(&values), layout.spectrum(&values));
                    rows.push(Row { line, time, is_directional, spectrum });
                }
                None if layout.quantity.is_some() => {
                    let advice = directions::ADVICE;
                    let reason =
                        format!("the header is that of a file of wave directions; {advice}");
                    return Err(Error::new(reason).on_line(line));
                }
                None => check_densities(&rows[std::mem::replace(&mut first_row, rows.len())..])?,
            }
            Ok(())
        })?;
        check_densities(&rows[first_row..])?;
        Ok(Self { path: None, rows })
    }

    /// The time of every row, missing ones included, in the file's order.
    pub fn times(&self) -> impl ExactSizeIterator<Item = Time> {
        self.rows.iter().map(|row| row.time)
    }

    /// The spectrum in a row, counted from 1 without the header. Its direction, spread and wave
    /// count are the defaults. A row that NDBC marks as missing is an error.
    pub fn row(&self, number: usize) -> Result<Spectrum, Error> {
        let row = self.numbered(number)?;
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

    /// The records in a range of times as weather: the sea of the first, at time 0, and a change
    /// that reaches each later one at its time. `sea` describes the sea of a record's spectrum.
    /// Rows that are missing or damaged are passed over.
    ///
    /// **Experimental.**
    pub fn weather(
        &self,
        times: RangeInclusive<Time>,
        sea: impl Fn(Spectrum) -> SeaDesc,
    ) -> Result<(SeaDesc, Vec<Change>), Error> {
        let rows = self.rows.iter().filter(|row| times.contains(&row.time));
        let mut records =
            Vec::from_iter(rows.filter_map(|row| Some((row.time, row.spectrum.as_ref().ok()?))));
        records.sort_by_key(|record| record.0);
        records.dedup_by_key(|record| record.0);
        let (from, to, most) = (times.start(), times.end(), wave_core::limits::CHANGES);
        let Some(&(origin, first)) = records.first() else {
            return Err(self.error(format!("no row from {from} to {to} can be used")));
        };
        if records.len() > most {
            return Err(self.error(format!("at most {most} rows may lie from {from} to {to}")));
        }
        let change = |pair: &[(Time, &Spectrum)]| {
            let [start, end] = [0, 1].map(|end| pair[end].0.distance(origin).as_secs_f64());
            Change::new(sea(pair[1].1.clone()), start, end - start)
        };
        Ok((sea(first.clone()), records.windows(2).map(change).collect()))
    }

    /// The times that two rows span, in either order. Rows count from 1.
    ///
    /// **Experimental.**
    pub fn span(&self, rows: [usize; 2]) -> Result<RangeInclusive<Time>, Error> {
        let [first, second] = [self.numbered(rows[0])?.time, self.numbered(rows[1])?.time];
        Ok(first.min(second)..=first.max(second))
    }

    fn numbered(&self, number: usize) -> Result<&Row, Error> {
        let (row, count) =
            (number.checked_sub(1).and_then(|at| self.rows.get(at)), self.rows.len());
        row.ok_or_else(|| self.error(format!("row must be from 1 to {count}, got {number}")))
    }

    fn error(&self, message: String) -> Error {
        match &self.path {
            Some(path) => Error::new(message).in_file(path),
            None => Error::new(message),
        }
    }
}

/// Parses a file, which is unpacked if its name ends in `.gz`.
fn read_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Error>) -> Result<T, Error> {
    let read = || {
        let file = input::open(path, BUOY_BYTES)?;
        if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz")) {
            input::parse_stream(flate2::read::MultiGzDecoder::new(file), BUOY_BYTES, parse)
        } else {
            input::parse_stream(file, BUOY_BYTES, parse)
        }
    };
    read().map_err(|error| error.in_file(path))
}

/// Calls `visit` with the layout and the number of each line that is a header or a row, and with a
/// row's time and values. A file with no row is an error.
fn for_each_line(
    text: &str,
    mut visit: impl FnMut(&Layout, usize, Option<(Time, Vec<&str>)>) -> Result<(), Error>,
) -> Result<(), Error> {
    input::check_size(text.len() as u64, BUOY_BYTES)?;
    let (mut layout, mut rows) = (None, 0);
    for (text, line) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        let refuse = |reason| Error::new(reason).on_line(line);
        if let Some(header) = Layout::from_header(text).map_err(refuse)? {
            visit(layout.insert(header), line, None)?;
        } else if let Some(layout) = &layout
            && let Some(row) = layout.split(text).map_err(refuse)?
        {
            // A short row takes twenty times its text, and a few kilobytes of gzip hold millions.
            rows += 1;
            if rows > BUOY_ROWS {
                return Err(refuse(format!("the file must have at most {BUOY_ROWS} rows")));
            }
            visit(layout, line, Some(row))?;
        }
    }
    match layout {
        None => Err(Error::new(
            "not an NDBC spectral density file: no header starts with \"YY MM DD hh\"",
        )),
        Some(_) if rows == 0 => Err(Error::new("the file has a header but no rows")),
        Some(_) => Ok(()),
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
