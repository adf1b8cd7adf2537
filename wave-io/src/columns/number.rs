//! Numbers with a decimal point or a decimal comma, but never a guess between them.

use crate::Error;
use crate::error::quote;

/// Reads a file's numbers and remembers which decimal marks they used.
#[derive(Default)]
pub(crate) struct Numbers {
    /// Whether any number had a point.
    point: bool,
    /// The first number with a comma, and the byte at which its row starts.
    comma: Option<(String, usize)>,
    /// Whether any comma, as in `0,125` or `1,5`, cannot have been marking thousands.
    comma_is_decimal: bool,
}

impl Numbers {
    /// Reads a `cell` of the row at byte `row`. The result is valid only if `finish` succeeds.
    pub fn parse(&mut self, cell: &str, row: usize) -> Option<f64> {
        self.point |= cell.contains('.');
        if let Ok(value) = cell.parse() {
            return Some(value);
        }
        let plain = cell.replace('\u{2212}', "-");
        if let Some((whole, fraction)) = plain.trim_start_matches(['-', '+']).split_once(',') {
            let may_be_thousands =
                (1..=3).contains(&whole.len()) && !whole.starts_with('0') && fraction.len() == 3;
            self.comma_is_decimal |= !may_be_thousands;
            self.comma.get_or_insert_with(|| (cell.to_owned(), row));
        }
        plain.replace(',', ".").parse().ok()
    }

    /// Refuses the file, whose whole `text` this is, if its commas could mean two things.
    pub fn finish(self, text: &str) -> Result<(), Error> {
        let Some((cell, row)) = self.comma else { return Ok(()) };
        let reason = match (self.point, self.comma_is_decimal) {
            (false, true) => return Ok(()),
            (true, _) => "has a comma, but other numbers have a point",
            (false, false) => "is ambiguous, as its comma may mark decimals or thousands",
        };
        let fix = "write decimal points and no thousands separators";
        Err(Error::new(format_args!("{} {reason}: {fix}", quote(&cell))).at_byte(text, row))
    }
}
