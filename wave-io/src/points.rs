//! Horizontal positions from a CSV with the columns `x` and `z`, in metres.
//!
//! Other columns are ignored, and a table of just two columns needs no header.

use crate::columns::{self, Column};
use crate::limits::POINTS_BYTES;
use crate::{Error, input};
use glam::DVec2;
use std::io::Read;
use std::path::Path;

const fn coordinate(names: &'static [&'static str]) -> Column {
    let units = &["m", "metre", "metres", "meter", "meters"];
    Column { names, units, unit: "m", range: wave_core::limits::POSITION }
}

const COLUMNS: [Column; 2] = [coordinate(&["x"]), coordinate(&["z"])];

/// Reads the points in a file, in order. Each is `(x, z)`.
pub fn load(path: impl AsRef<Path>) -> Result<Vec<DVec2>, Error> {
    input::parse_file(path.as_ref(), POINTS_BYTES, parse)
}

/// Reads the points in a stream, such as standard input.
///
/// ```
/// let points = wave_io::points::read("Z;X\n2,5;-1\n".as_bytes())?;
/// assert_eq!(points[0].to_array(), [-1.0, 2.5]);
/// # Ok::<(), wave_io::Error>(())
/// ```
pub fn read(reader: impl Read) -> Result<Vec<DVec2>, Error> {
    input::parse_stream(reader, POINTS_BYTES, parse)
}

fn parse(text: &str) -> Result<Vec<DVec2>, Error> {
    let mut points = Vec::new();
    columns::read(text, &COLUMNS, |point| {
        points.push(point.into());
        Ok(())
    })?;
    Ok(points)
}
