//! A spectrum by frequency and direction, from a CSV.

use super::FREQUENCY;
use crate::columns::{self, Column};
use crate::limits::SPECTRUM_BYTES;
use crate::{Error, input};
use std::io::Read;
use std::path::Path;
use wave_core::Spectrum;
use wave_core::limits::DIRECTIONAL_CELLS;

const DIRECTION: Column = Column {
    names: &["direction", "dir", "bearing", "theta"],
    units: &["deg", "degree", "degrees", "°", "degt", "degn"],
    unit: "degrees",
    range: -720.0..=720.0,
};

const DENSITY: Column = Column {
    names: &["density", "spectral density", "spectral_density", "efth", "energy", "s", "e"],
    units: &[
        "m2/hz/deg",
        "m2/hz/degree",
        "m2/hz/°",
        "m2s/deg",
        "m2sdeg-1",
        "m2sdegree-1",
        "m2/hzdeg",
    ],
    unit: "m²/Hz per degree",
    range: 0.0..=1e6,
};

/// An axis of a matrix, which may be either.
const AXIS: Column =
    Column { names: &["frequency or direction"], range: -720.0..=1000.0, ..DIRECTION };

/// Reads a spectrum by frequency in Hz and direction in degrees, whose densities are in m²/Hz per
/// degree. The file has the columns `frequency`, `direction` and `density`, in rows of any order.
/// Or it is a matrix with a title in its corner, and the two axes along its top and its side.
///
/// Directions are taken as written. If they are compass bearings that waves come from, turn the
/// spectrum with `.direction(compass.coming_from(0.0))`.
pub fn load_directional(path: impl AsRef<Path>) -> Result<Spectrum, Error> {
    input::parse_file(path.as_ref(), SPECTRUM_BYTES, parse)
}

/// As [`load_directional`], from a stream.
pub fn read_directional(reader: impl Read) -> Result<Spectrum, Error> {
    input::parse_stream(reader, SPECTRUM_BYTES, parse)
}

fn parse(text: &str) -> Result<Spectrum, Error> {
    let mut cells: Vec<[f64; 3]> = Vec::new();
    let mut add = |cell: [f64; 3]| {
        cells.push(cell.map(|value| value + 0.0));
        let fits = cells.len() <= DIRECTIONAL_CELLS;
        fits.then_some(())
            .ok_or_else(|| format!("there must be at most {DIRECTIONAL_CELLS} densities"))
    };
    let named = &[FREQUENCY, DIRECTION, DENSITY];
    let is_matrix = !columns::has_header(text, named)
        && columns::read_matrix(text, [&AXIS, &AXIS, &DENSITY], &mut add)?;
    if !is_matrix {
        columns::read(text, named, add)?;
    }
    let axis = |cells: &[[f64; 3]], column: usize| {
        let mut values = Vec::from_iter(cells.iter().map(|cell| cell[column]));
        values.sort_by(f64::total_cmp);
        values.dedup();
        values
    };
    let span = |values: &[f64]| values.last().zip(values.first()).map_or(0.0, |(b, a)| b - a);
    // Directions span tens of degrees at the least, and the frequencies of water waves a few hertz.
    if is_matrix && span(&axis(&cells, 0)) > span(&axis(&cells, 1)) {
        cells.iter_mut().for_each(|cell| cell.swap(0, 1));
    }
    let (frequency, mut directions) = (axis(&cells, 0), axis(&cells, 1));
    if frequency.len() < 2 || directions.len() < 2 {
        return Err(Error::new(
            "a directional spectrum needs 2 frequencies and 2 directions or more",
        ));
    }
    if span(&directions) < 7.0 {
        return Err(Error::new(
            "directions must be in degrees, but they span no more than radians would",
        ));
    }
    // A table that was made for a polar plot closes the circle.
    if span(&directions) == 360.0 {
        let last = directions.pop();
        cells.retain(|cell| Some(cell[1]) != last);
    }

    cells.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    let fault = |[f, direction]: [f64; 2], what: &str| {
        Err(Error::new(format_args!("the density at {f} Hz and {direction}° is {what}")))
    };
    if let Some(pair) = cells.windows(2).find(|pair| pair[0][..2] == pair[1][..2]) {
        return fault(
            [pair[0][0], pair[0][1]],
            "given twice; does the file hold more than one time?",
        );
    }
    let mut grid =
        frequency.iter().flat_map(|&f| directions.iter().map(move |&to| [f, to])).enumerate();
    if let Some((_, place)) =
        grid.find(|(index, place)| cells.get(*index).is_none_or(|cell| cell[..2] != *place))
    {
        return fault(place, "missing");
    }
    Ok(Spectrum::directional(frequency, directions, cells.iter().map(|cell| cell[2]).collect()))
}
