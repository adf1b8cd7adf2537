//! NDBC's layouts: what a header says, and how it makes a row into a spectrum.
//!
//! | Header | Row |
//! |---|---|
//! | `YY MM DD hh` and frequencies | a two-digit year, then a density per frequency |
//! | `YYYY MM DD hh` and frequencies | the same with four digits |
//! | `YYYY MM DD hh mm` or `#YY MM DD hh mm` and frequencies | the same with minutes |
//! | `#YY MM DD hh mm Sep_Freq < spec_1 (freq_1) ... >` | a separation frequency, then pairs |

use super::{Row, Time, directions};
use crate::error::quote;
use wave_core::Spectrum;
use wave_core::limits::TABLE_ROWS;

/// The density that NDBC writes where it has none. Storms reach hundreds, so nothing lower is safe.
const MISSING: f64 = 999.0;

pub(super) struct Layout {
    /// Whether commas separate values, as after a trip through a spreadsheet. If not, a comma can
    /// only be a decimal mark.
    commas: bool,
    minutes: bool,
    bins: Bins,
}

enum Bins {
    /// The header lists the frequencies.
    Listed(Vec<f64>),
    /// Each density is followed by its frequency in brackets, after `skip` other values.
    Paired { skip: usize },
}

impl Layout {
    /// The layout that `line` declares, if it is a header.
    pub fn from_header(line: &str) -> Result<Option<Self>, String> {
        let line = line.trim_start_matches(|c: char| c == '#' || c == '"' || c.is_whitespace());
        if !line.starts_with(['y', 'Y']) {
            return Ok(None);
        }
        let line = line.to_lowercase();
        let commas = line.trim_start_matches(['y', '"', ' ']).starts_with(',');
        let titles: Vec<&str> = words(&line, commas).take(TABLE_ROWS + 6).collect();
        let (minutes, rest) = match titles.as_slice() {
            ["yy" | "yyyy", "mm", "dd", "hh", "mm" | "mn", rest @ ..] => (true, rest),
            ["yy" | "yyyy", "mm", "dd", "hh", rest @ ..] => (false, rest),
            _ => return Ok(None),
        };
        if rest.iter().take(2).any(|title| directions::is_title(title)) {
            let advice = directions::ADVICE;
            return Err(format!("the header is that of a file of wave directions; {advice}"));
        }
        let bins = match rest {
            ["sep_freq", ..] => Bins::Paired { skip: 1 },
            ["<", "spec_1", ..] => Bins::Paired { skip: 0 },
            _ => Bins::Listed(frequencies(rest.iter().copied()).map_err(|reason| {
                format!("not the header of an NDBC spectral density file: it {reason}")
            })?),
        };
        Ok(Some(Self { commas, minutes, bins }))
    }

    /// Reads a line below the header. Blank lines and comments, such as a line of units, give
    /// `None`. Only a bad time is an error of the whole file, as it makes the row numbers uncertain.
    pub fn row(&self, text: &str, line: usize) -> Result<Option<Row>, String> {
        let mut words = words(text, self.commas).peekable();
        // A bare `#` is not enough for a comment: spreadsheets write errors as `#N/A`.
        let is_remark =
            |word: &&str| matches!(*word, "#" | "#yr" | "yr") || word.starts_with("```");
        if words.peek().is_none_or(is_remark) {
            return Ok(None);
        }
        let date: Vec<&str> = words.by_ref().take(if self.minutes { 5 } else { 4 }).collect();
        let time = Time::from_fields(&date).ok_or_else(|| {
            format!("a row must start with its date and time, got {}", quote(&date.join(" ")))
        })?;
        let values: Vec<&str> = words.take(2 * TABLE_ROWS + 3).collect();
        let is_directional = self.is_directional(&values);
        Ok(Some(Row { line, time, is_directional, spectrum: self.spectrum(&values) }))
    }

    /// Whether a row holds directions. It may be judged even if some of its values are missing.
    fn is_directional(&self, values: &[&str]) -> Option<bool> {
        let bin = |frequency: Option<f64>, value: &str| {
            Some([frequency?, number(value).filter(|&value| value != MISSING)?])
        };
        directions::is_directional(&match &self.bins {
            Bins::Listed(frequency) => {
                Vec::from_iter(frequency.iter().zip(values).filter_map(|(&f, v)| bin(Some(f), v)))
            }
            Bins::Paired { skip } => {
                let pairs = values.get(*skip..).unwrap_or_default().as_chunks::<2>().0.iter();
                pairs.filter_map(|[v, f]| bin(number(f.trim_matches(['(', ')'])), v)).collect()
            }
        })
    }

    fn spectrum(&self, values: &[&str]) -> Result<Spectrum, String> {
        match &self.bins {
            Bins::Listed(frequency) => {
                let density = densities(values.iter().copied())?;
                if density.len() != frequency.len() {
                    let (got, wanted) = (density.len(), frequency.len());
                    return Err(format!("has {got} densities for {wanted} frequencies"));
                }
                Ok(Spectrum::table(frequency.clone(), density))
            }
            Bins::Paired { skip } => {
                let (pairs, rest) = values.get(*skip..).unwrap_or_default().as_chunks::<2>();
                let density = densities(pairs.iter().map(|pair| pair[0]))?;
                let bracketed =
                    |pair: &[&str; 2]| pair[1].starts_with('(') && pair[1].ends_with(')');
                if !rest.is_empty() || !pairs.iter().all(bracketed) {
                    return Err("must hold pairs of a density and its (frequency)".into());
                }
                let frequency = frequencies(pairs.iter().map(|p| p[1].trim_matches(['(', ')'])))?;
                Ok(Spectrum::table(frequency, density))
            }
        }
    }
}

fn words(line: &str, commas: bool) -> impl Iterator<Item = &str> {
    line.split(move |c: char| c.is_whitespace() || c == ';' || c == '"' || (commas && c == ','))
        .filter(|word| !word.is_empty())
}

fn number(word: &str) -> Option<f64> {
    word.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0)
}

fn frequencies<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<f64>, String> {
    let mut list: Vec<f64> = Vec::new();
    for word in words {
        let value = number(word).filter(|value| list.last().is_none_or(|last| value > last));
        list.push(
            value.ok_or_else(|| format!("must list rising frequencies, got {}", quote(word)))?,
        );
    }
    if !(2..=TABLE_ROWS).contains(&list.len()) {
        return Err(format!("must list from 2 to {TABLE_ROWS} frequencies"));
    }
    Ok(list)
}

fn densities<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<f64>, String> {
    let density = |word| match number(word) {
        Some(value) if value != MISSING => Ok(value),
        None if !word.eq_ignore_ascii_case("mm") => {
            Err(format!("must hold densities of at least 0 m²/Hz, got {}", quote(word)))
        }
        _ => Err(format!("is missing: NDBC marks it {word}")),
    };
    words.map(density).collect()
}
