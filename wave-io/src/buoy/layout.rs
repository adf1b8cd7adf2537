//! NDBC's layouts: what a header says, and how it makes a row into a spectrum.
//!
//! | Header | Row |
//! |---|---|
//! | `YY MM DD hh` and frequencies | a two-digit year, then a density per frequency |
//! | `YYYY MM DD hh` and frequencies | the same with four digits |
//! | `YYYY MM DD hh mm` or `#YY MM DD hh mm` and frequencies | the same with minutes |
//! | `#YY MM DD hh mm Sep_Freq < spec_1 (freq_1) ... >` | a separation frequency, then pairs |

use super::{Time, directions};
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
    /// Which of the four directional quantities a realtime header names.
    pub quantity: Option<&'static str>,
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
        let quantity = rest.iter().take(2).find_map(|title| directions::quantity(title));
        let bins = match rest {
            ["sep_freq", ..] => Bins::Paired { skip: 1 },
            ["<", "spec_1", ..] => Bins::Paired { skip: 0 },
            _ if quantity.is_some() => Bins::Paired { skip: 0 },
            _ => Bins::Listed(frequencies(rest.iter().copied()).map_err(|reason| {
                format!("not the header of an NDBC spectral density file: it {reason}")
            })?),
        };
        Ok(Some(Self { commas, minutes, bins, quantity }))
    }

    /// Splits a line below the header into its time and its values. Blank lines and comments, such
    /// as a line of units, give `None`. Only a bad time is an error of the whole file, as it makes
    /// the row numbers uncertain.
    pub fn split<'a>(&self, text: &'a str) -> Result<Option<(Time, Vec<&'a str>)>, String> {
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
        Ok(Some((time, words.take(2 * TABLE_ROWS + 3).collect())))
    }

    /// Whether a row holds directions. It may be judged even if some of its values are missing.
    pub fn is_directional(&self, values: &[&str]) -> Option<bool> {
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

    pub fn spectrum(&self, values: &[&str]) -> Result<Spectrum, String> {
        let density = densities(self.quantities(values))?;
        Ok(Spectrum::table(self.frequencies(values)?, density))
    }

    /// A row of directions: each frequency whose value is not missing, with that value.
    pub fn known(&self, values: &[&str]) -> Result<Vec<[f64; 2]>, String> {
        let bins = self.frequencies(values)?.into_iter().zip(self.quantities(values));
        let known = bins.map(|(frequency, word)| match number(word) {
            Some(value) => Ok((value != MISSING).then_some([frequency, value])),
            None if word.eq_ignore_ascii_case("mm") => Ok(None),
            None => Err(format!("must hold numbers of at least 0, got {}", quote(word))),
        });
        known.filter_map(Result::transpose).collect()
    }

    /// A row's values without its frequencies.
    fn quantities<'a>(&self, values: &[&'a str]) -> impl Iterator<Item = &'a str> {
        let (skip, step) = match self.bins {
            Bins::Listed(_) => (0, 1),
            Bins::Paired { skip } => (skip, 2),
        };
        values.get(skip..).unwrap_or_default().chunks_exact(step).map(|bin| bin[0])
    }

    /// The frequency of each of those.
    fn frequencies(&self, values: &[&str]) -> Result<Vec<f64>, String> {
        match &self.bins {
            Bins::Listed(frequency) if values.len() == frequency.len() => Ok(frequency.clone()),
            Bins::Listed(frequency) => {
                Err(format!("has {} densities for {} frequencies", values.len(), frequency.len()))
            }
            Bins::Paired { skip } => {
                let (pairs, rest) = values.get(*skip..).unwrap_or_default().as_chunks::<2>();
                let bracketed =
                    |pair: &[&str; 2]| pair[1].starts_with('(') && pair[1].ends_with(')');
                if !rest.is_empty() || !pairs.iter().all(bracketed) {
                    return Err("must hold pairs of a density and its (frequency)".into());
                }
                frequencies(pairs.iter().map(|pair| pair[1].trim_matches(['(', ')'])))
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
