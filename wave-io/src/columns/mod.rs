//! Columns of numbers from a CSV, as people and spreadsheets save them.

mod header;
mod matrix;
mod number;

pub(crate) use matrix::read_matrix;
pub(crate) use number::Numbers;

use crate::Error;
use crate::error::quote;
use crate::limits::CSV_LINE_BYTES;
use header::Layout;
use std::ops::RangeInclusive;

/// A column to look for.
pub(crate) struct Column {
    /// What a header may call it, in lower case. Messages use the first.
    pub names: &'static [&'static str],
    /// Spellings of its one unit, in lower case with no spaces or carets.
    pub units: &'static [&'static str],
    /// Its unit as messages spell it.
    pub unit: &'static str,
    pub range: RangeInclusive<f64>,
}

/// Calls `row` with each row's values, in the order of `columns`. It may refuse them with a reason.
pub(crate) fn read<const N: usize>(
    text: &str,
    columns: &[Column; N],
    mut row: impl FnMut([f64; N]) -> Result<(), String>,
) -> Result<(), Error> {
    check_line_lengths(text)?;
    let layout = Layout::find(text, columns)?;
    let mut reader = csv_reader(&text[layout.body..], layout.separator);
    let mut record = csv::StringRecord::new();
    let mut numbers = Numbers::default();
    let mut first = true;
    loop {
        let start = layout.body + reader.position().byte() as usize;
        if !reader.read_record(&mut record).map_err(|e| Error::new(e).at_byte(text, start))? {
            return numbers.finish(text);
        }
        let end = layout.body + reader.position().byte() as usize;
        let source = text[start..end].trim_start();
        let start = end - source.len();
        let refuse = |reason: String| Error::new(reason).at_byte(text, start);

        if source.trim_end().contains(['\n', '\r']) && source.matches('"').count() % 2 == 1 {
            return Err(refuse("a quotation mark is never closed".into()));
        }
        let width = width(&record, layout.separator);
        if width == 0 || is_remark(source) {
            continue;
        }
        // Spaces cannot mark an empty cell, so a short row would shift the columns after it.
        if width > layout.width || (layout.separator == b' ' && width < layout.width) {
            return Err(refuse(format!(
                "the row has {width} values but the table has {} columns; is one left out, or is \
                 there a separator inside a number?",
                layout.width
            )));
        }
        let wanted = layout.places.map(|i| cells(&record, layout.separator).nth(i).unwrap_or(""));
        if std::mem::take(&mut first) && header::is_unit_row(wanted, columns).map_err(refuse)? {
            continue;
        }
        let mut values = [0.0; N];
        for ((value, column), cell) in values.iter_mut().zip(columns).zip(wanted) {
            *value = column.value(cell, numbers.parse(cell, start)).map_err(refuse)?;
        }
        row(values).map_err(refuse)?;
    }
}

/// Whether the text has a header that names these columns.
pub(crate) fn has_header<const N: usize>(text: &str, columns: &[Column; N]) -> bool {
    check_line_lengths(text).is_ok() && Layout::find(text, columns).is_ok()
}

/// A row takes far more memory than its text, so an endless one is refused before it is split.
fn check_line_lengths(text: &str) -> Result<(), Error> {
    let mut start = 0;
    for line in text.as_bytes().split(|byte| matches!(byte, b'\n' | b'\r')) {
        if line.len() > CSV_LINE_BYTES {
            let rule = format!("a line must be at most {} MiB", CSV_LINE_BYTES >> 20);
            return Err(Error::new(rule).at_byte(text, start));
        }
        start += line.len() + 1;
    }
    Ok(())
}

impl Column {
    /// Checks the `number` that was read from `cell`.
    pub(super) fn value(&self, cell: &str, number: Option<f64>) -> Result<f64, String> {
        let (name, unit, got) = (self.names[0], self.unit, || quote(cell));
        let (low, high) = (self.range.start(), self.range.end());
        match number {
            Some(value) if self.range.contains(&value) => Ok(value),
            Some(_) => Err(format!("{name} must be from {low} to {high} {unit}, got {}", got())),
            None if cell.is_empty() => Err(format!("{name} is missing")),
            None => {
                Err(format!("{name} must be a plain, ungrouped number like 1234.5, got {}", got()))
            }
        }
    }
}

/// A comment or a code fence. A bare `#` is not enough: spreadsheets write errors as `#N/A`.
pub(crate) fn is_remark(line: &str) -> bool {
    line.starts_with("# ") || line.starts_with("```")
}

fn csv_reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// A row's trimmed cells. A run of spaces is one separator.
fn cells(record: &csv::StringRecord, separator: u8) -> impl Iterator<Item = &str> {
    record.iter().map(str::trim).filter(move |cell| separator != b' ' || !cell.is_empty())
}

/// How many cells a row has, up to the last that is not empty.
fn width(record: &csv::StringRecord, separator: u8) -> usize {
    let filled = cells(record, separator).enumerate().filter(|(_, cell)| !cell.is_empty());
    filled.last().map_or(0, |(i, _)| i + 1)
}
