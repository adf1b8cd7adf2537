//! Finds a table's header, and from it the separator and the wanted columns.

use super::{Column, Numbers, cells, csv_reader, is_remark, width};
use crate::error::quote;
use crate::{Error, input};

/// The least ambiguous first: commas and spaces also appear inside numbers and titles.
pub(super) const SEPARATORS: [u8; 5] = *b";\t|, ";

/// The header must lie within this many lines that are not blank.
pub(super) const SEARCH_LINES: usize = 200;

pub(super) struct Layout<const N: usize> {
    pub separator: u8,
    /// The byte at which the rows of data start.
    pub body: usize,
    /// How many columns the table has.
    pub width: usize,
    /// Where the wanted columns are.
    pub places: [usize; N],
}

impl<const N: usize> Layout<N> {
    /// The first line that names all the columns is the header. A table of exactly two columns
    /// needs none.
    pub fn find(text: &str, columns: &[Column; N]) -> Result<Self, Error> {
        let lines: Vec<(usize, &str)> = input::lines(text)
            .filter(|(_, line)| !line.trim().is_empty())
            .take(SEARCH_LINES)
            .collect();

        for separator in SEPARATORS {
            for &(start, line) in lines.iter().filter(|l| l.1.contains(char::from(separator))) {
                let record = split(line.trim_start_matches('#'), separator);
                let titles: Vec<&str> = cells(&record, separator).collect();
                let found =
                    locate(&titles, columns).map_err(|e| Error::new(e).at_byte(text, start));
                if let Some(places) = found? {
                    let (body, width) = (start + line.len(), width(&record, separator));
                    return Ok(Self { separator, body, width, places });
                }
            }
        }

        let names = columns.each_ref().map(|column| column.names[0]);
        let (others, last) = (names[..N - 1].join(", "), names[N - 1]);
        let rule = format!("expected a header that names the columns {others} and {last}");
        let Some(&(body, line)) = lines.iter().find(|(_, line)| !is_remark(line)) else {
            return Err(Error::new(format_args!("the file has no table: {rule}")));
        };
        let is_number = |cell: &str| Numbers::default().parse(cell, 0).is_some();
        SEPARATORS
            .into_iter()
            .find(|&separator| {
                let record = split(line, separator);
                N == 2
                    && width(&record, separator) == 2
                    && cells(&record, separator).take(2).all(is_number)
            })
            .map(|separator| Self {
                separator,
                body,
                width: 2,
                places: std::array::from_fn(|index| index),
            })
            .ok_or_else(|| {
                Error::new(format_args!("{rule}, got {}", quote(line.trim()))).at_byte(text, body)
            })
    }
}

pub(super) fn split(line: &str, separator: u8) -> csv::StringRecord {
    csv_reader(line, separator).records().flatten().next().unwrap_or_default()
}

/// Where `titles` has all the columns, if it does.
fn locate<const N: usize>(
    titles: &[&str],
    columns: &[Column; N],
) -> Result<Option<[usize; N]>, String> {
    let matches = columns.each_ref().map(|column| {
        let units = titles.iter().enumerate().filter_map(|(i, t)| Some((i, column.unit_in(t)?)));
        units.collect::<Vec<_>>()
    });
    if matches.iter().any(Vec::is_empty) {
        return Ok(None);
    }
    for (column, found) in columns.iter().zip(&matches) {
        match found.as_slice() {
            [(_, unit)] => column.check_unit(unit)?,
            _ => return Err(format!("more than one column is named {}", column.names[0])),
        }
    }
    Ok(Some(matches.map(|found| found[0].0)))
}

/// Whether the first row gives units rather than values. The wrong units are an error.
pub(super) fn is_unit_row<const N: usize>(
    cells: [&str; N],
    columns: &[Column; N],
) -> Result<bool, String> {
    let is_word = |cell: &&str| {
        cell.starts_with(|c: char| c.is_alphabetic() || c == '(' || c == '[')
            && cell.contains(char::is_alphabetic)
            && cell.parse::<f64>().is_err()
    };
    if !cells.iter().all(|cell| *cell == "-" || is_word(cell)) {
        return Ok(false);
    }
    columns.iter().zip(cells).try_for_each(|(column, cell)| column.check_unit(cell))?;
    Ok(true)
}

impl Column {
    /// If `title` names this column, the unit that it gives, which may be empty: `X`, `x (m)`,
    /// `x [ft]` and `x_m` all name `x`.
    fn unit_in(&self, title: &str) -> Option<String> {
        let title = title.trim_matches('"').to_lowercase();
        self.names.iter().find_map(|name| {
            let rest = title.strip_prefix(name)?;
            let unit = rest.trim_start_matches([' ', '_', '/']);
            let suffix = unit.len() < rest.len() && self.check_unit(unit).is_ok();
            (rest.is_empty() || suffix || unit.starts_with(['(', '['])).then(|| unit.to_owned())
        })
    }

    fn check_unit(&self, unit: &str) -> Result<(), String> {
        let bare =
            unit.to_lowercase().replace('²', "2").replace(['(', ')', '[', ']', '^', ' '], "");
        if matches!(bare.as_str(), "" | "-") || self.units.contains(&bare.as_str()) {
            return Ok(());
        }
        Err(format!("{} must be in {}, got {}", self.names[0], self.unit, quote(unit)))
    }
}
