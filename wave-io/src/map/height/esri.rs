//! ESRI ASCII grids: a header of keywords, then the rows from north to south.

use super::{Raster, Samples};
use crate::columns::Numbers;
use crate::error::quote;
use crate::limits::{IMAGE_BYTES, PRJ_BYTES};
use crate::map::crs::prj;
use crate::{Error, input};
use glam::dvec2;
use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use std::path::Path;

/// The header must end within this many bytes.
const HEADER_BYTES: u64 = 64 << 10;

/// `dx` and `dy` are GDAL's, for cells that are not square.
const KEYWORDS: &[&str] = &[
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];

/// What marks missing samples if the header does not say.
const DEFAULT_NO_DATA: f64 = -9999.0;

pub fn open(path: &Path) -> Result<Raster, Error> {
    let (file, bytes) = input::open_with_size(path, IMAGE_BYTES)?;
    let header = input::parse_stream(file.take(HEADER_BYTES), HEADER_BYTES, Header::parse)?;
    let size @ [width, height] = header.size;
    if (width as u64).saturating_mul(height as u64) > bytes {
        return Err(Error::new(format_args!(
            "the file is cut short: its {bytes} bytes cannot hold {width} by {height} samples"
        )));
    }
    let (crs, packing, path) = (prj::beside(path)?, packing(path)?, path.to_owned());
    let decode = move || input::parse_file(&path, IMAGE_BYTES, samples);
    let (cell, no_data) = (Some(dvec2(header.cell[0], header.cell[1])), Some(header.no_data));
    Ok(Raster { cell, no_data, packing, crs, ..Raster::new(size, Samples::Heights, decode) })
}

/// The scale and the offset of a grid's values. GDAL writes them to an `.aux.xml` beside it.
fn packing(grid: &Path) -> Result<[f64; 2], Error> {
    let parse = |xml: &str| {
        let element = |name: &str, default: f64| {
            let Some((_, rest)) = xml.split_once(&format!("<{name}>")) else { return Ok(default) };
            let text = rest.split('<').next().unwrap_or_default().trim();
            let refuse =
                |_| Error::new(format_args!("{name} must be a number, got {}", quote(text)));
            text.parse::<f64>().map_err(refuse)
        };
        Ok([element("Scale", 1.0)?, element("Offset", 0.0)?])
    };
    match input::parse_file(&grid.with_added_extension("aux.xml"), PRJ_BYTES, parse) {
        Err(error) if error.io_kind() == Some(ErrorKind::NotFound) => Ok([1.0, 0.0]),
        other => other.map_err(|error| error.reason_for("its .aux.xml")),
    }
}

struct Header {
    size: [usize; 2],
    cell: [f64; 2],
    no_data: f64,
    /// Whether commas separate values, as after a spreadsheet. If not, a comma is a decimal mark.
    commas: bool,
    /// The byte at which the samples start.
    body: usize,
    numbers: Numbers,
}

impl Header {
    /// Lines above the first keyword are a title.
    fn parse(text: &str) -> Result<Self, Error> {
        let (mut found, mut numbers) = (BTreeMap::new(), Numbers::default());
        let (mut commas, mut body) = (false, text.len());
        for (start, line) in input::lines(text) {
            let refuse = |reason: String| Error::new(reason).at_byte(text, start);
            let Some(first) = words(line, true).next() else { continue };
            let Some(&key) = KEYWORDS.iter().find(|key| key.eq_ignore_ascii_case(first)) else {
                if found.is_empty() || is_remark(line) {
                    continue;
                }
                body = start;
                break;
            };
            let rest = line.split_once(first).map_or("", |(_, rest)| rest);
            commas |= rest.trim_start_matches(['"', ' ']).starts_with(',');
            let mut values = words(rest, commas);
            let value = values.next().and_then(|word| number(word, &mut numbers, start));
            let value = value.filter(|_| values.next().is_none()).ok_or_else(|| {
                refuse(format!("{key} must be one number, got {}", quote(rest.trim())))
            })?;
            if found.insert(key, (value, start)).is_some() {
                return Err(refuse(format!("{key} is given twice")));
            }
        }
        let get = |keys: &[&str], rule: &str, is_valid: fn(f64) -> bool| {
            let Some((key, &(value, start))) =
                keys.iter().find_map(|&key| found.get_key_value(key))
            else {
                let rule = format_args!("an ESRI ASCII grid's header must give {}", keys[0]);
                return Err(Error::new(rule));
            };
            let refuse = || Error::new(format_args!("{key} must be {rule}, got {value:?}"));
            is_valid(value).then_some(value).ok_or_else(|| refuse().at_byte(text, start))
        };
        let count =
            |key| get(&[key], "a whole number", |value| value >= 0.0 && value.fract() == 0.0);
        let length = |key| get(&["cellsize", key], "positive", |value| value > 0.0);
        let size = [count("ncols")? as usize, count("nrows")? as usize];
        let cell = [length("dx")?, length("dy")?];
        let no_data = ["nodata_value", "nodata"].iter().find_map(|key| found.get(key));
        let no_data = no_data.map_or(DEFAULT_NO_DATA, |&(value, _)| value);
        Ok(Self { size, cell, no_data, commas, body, numbers })
    }
}

/// Rows may wrap over several lines, so only the samples' total is fixed.
fn samples(text: &str) -> Result<Vec<f32>, Error> {
    let Header { size: [width, height], commas, body, mut numbers, .. } = Header::parse(text)?;
    let count = width.saturating_mul(height);
    let mut values = Vec::with_capacity(count.min(text.len()));
    let miscounted = |got: &dyn std::fmt::Display| {
        Error::new(format_args!("ncols and nrows call for {width} by {height} samples, got {got}"))
    };
    for (start, line) in input::lines(&text[body..]).filter(|(_, line)| !is_remark(line)) {
        let start = body + start;
        for word in words(line, commas) {
            let value = number(word, &mut numbers, start).ok_or_else(|| {
                let rule = "a sample must be a plain number like -12.5";
                Error::new(format_args!("{rule}, got {}", quote(word))).at_byte(text, start)
            })?;
            if values.len() == count {
                return Err(miscounted(&"more").at_byte(text, start));
            }
            values.push(value as f32);
        }
    }
    numbers.finish(text)?;
    if values.len() < count { Err(miscounted(&values.len())) } else { Ok(values) }
}

fn words(line: &str, commas: bool) -> impl Iterator<Item = &str> {
    // DOS ended text files with 0x1A.
    let separates =
        move |c: char| c.is_whitespace() || matches!(c, ';' | '"' | '\x1a') || (commas && c == ',');
    line.split(separates).filter(|word| !word.is_empty())
}

fn is_remark(line: &str) -> bool {
    crate::columns::is_remark(line.trim_start())
}

/// GRASS writes `null` for a missing sample, and Microsoft's C library `-nan(ind)`.
fn number(word: &str, numbers: &mut Numbers, line_start: usize) -> Option<f64> {
    let is_missing = || ["null", "-nan(ind)"].iter().any(|name| name.eq_ignore_ascii_case(word));
    numbers.parse(word, line_start).or_else(|| is_missing().then_some(f64::NAN))
}
