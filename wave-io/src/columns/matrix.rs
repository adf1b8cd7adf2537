//! A table whose first row and first column hold its two axes.

use super::header::{SEARCH_LINES, SEPARATORS, split};
use super::{Column, Numbers, cells, check_line_lengths, is_remark, width};
use crate::{Error, input};

/// Calls `cell` with the value above each cell, the one before it and its own, which `columns`
/// describe in that order. Returns false if the text has no row of a title and then numbers.
pub(crate) fn read_matrix(
    text: &str,
    columns: [&Column; 3],
    mut cell: impl FnMut([f64; 3]) -> Result<(), String>,
) -> Result<bool, Error> {
    check_line_lengths(text)?;
    let row = |line: &str, separator: u8| {
        let record = split(line, separator);
        Vec::from_iter(cells(&record, separator).take(width(&record, separator)).map(String::from))
    };
    let is_number = |cell: &String| Numbers::default().parse(cell, 0).is_some();
    let lines = input::lines(text).filter(|(_, line)| !line.trim().is_empty() && !is_remark(line));
    let header = SEPARATORS.into_iter().find_map(|separator| {
        lines.clone().take(SEARCH_LINES).find_map(|(start, line)| match &row(line, separator)[..] {
            [title, axis @ ..]
                if axis.len() > 1 && !is_number(title) && axis.iter().all(is_number) =>
            {
                Some((separator, start, axis.to_vec()))
            }
            _ => None,
        })
    });
    let Some((separator, first, axis)) = header else { return Ok(false) };

    let mut numbers = Numbers::default();
    let mut value =
        |column: &Column, text: &str, start| column.value(text, numbers.parse(text, start));
    let axis: Result<Vec<_>, _> = axis.iter().map(|text| value(columns[0], text, first)).collect();
    let axis = axis.map_err(|reason| Error::new(reason).at_byte(text, first))?;
    for (start, line) in lines.filter(|&(start, _)| start > first) {
        let mut read = || match &row(line, separator)[..] {
            [] => Ok(()),
            [before, values @ ..] if values.len() == axis.len() => {
                let before = value(columns[1], before, start)?;
                let mut each = axis.iter().zip(values);
                each.try_for_each(|(&above, own)| {
                    cell([above, before, value(columns[2], own, start)?])
                })
            }
            row => Err(format!("the row has {} values for {} columns", row.len() - 1, axis.len())),
        };
        read().map_err(|reason| Error::new(reason).at_byte(text, start))?;
    }
    numbers.finish(text).map(|()| true)
}
