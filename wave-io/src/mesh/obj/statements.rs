//! Splits the text of an OBJ or MTL file into statements.

use crate::Error;
use crate::error::quote;
use std::borrow::Cow;
use std::str::SplitWhitespace;

/// A keyword and its arguments, from one line or from several joined by backslashes.
pub(super) struct Statement<'a> {
    text: Cow<'a, str>,
    /// The number of its first line, from 1.
    pub line: usize,
}

/// The statements of `text`, without blank lines and comments.
pub(super) fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    // Files that were joined end to end have byte-order marks inside.
    let mut lines = lines.map(|line| line.trim_start_matches('\u{FEFF}').trim()).zip(1..);
    std::iter::from_fn(move || {
        let (first, line) = lines.find(|(line, _)| !line.is_empty() && !line.starts_with('#'))?;
        // Names may hold `#` or end in a backslash, but lists of numbers may not.
        let is_numeric = first.starts_with(['v', 'f', 'l', 'V', 'F', 'L']);
        let clean = |line| if is_numeric { without_comment(line) } else { line };
        let continuation = if is_numeric { "\\" } else { " \\" };
        let mut text = Cow::from(clean(first));
        while text.ends_with(continuation) {
            text.to_mut().pop();
            text.to_mut().extend([" ", lines.next().map_or("", |(next, _)| clean(next))]);
        }
        Some(Statement { text, line })
    })
}

fn without_comment(line: &str) -> &str {
    match line.split_once('#') {
        // Microsoft's C library prints NaN and infinity as 1.#IND, 1.#QNAN and 1.#INF.
        Some((before, after)) if before.ends_with("1.") && after.starts_with(['I', 'Q']) => line,
        Some((before, _)) => before.trim_end(),
        None => line,
    }
}

impl Statement<'_> {
    fn split(&self) -> (&str, &str) {
        self.text.split_once(char::is_whitespace).unwrap_or((&self.text, ""))
    }

    /// The first word, in lower case.
    pub fn keyword(&self) -> Cow<'_, str> {
        match self.split().0 {
            word if word.bytes().any(|b| b.is_ascii_uppercase()) => {
                word.to_ascii_lowercase().into()
            }
            word => word.into(),
        }
    }

    /// All that follows the keyword, such as a name with spaces.
    pub fn rest(&self) -> &str {
        self.split().1.trim()
    }

    pub fn arguments(&self) -> SplitWhitespace<'_> {
        self.rest().split_whitespace()
    }

    /// The first `N` arguments as numbers. Each is `None` if it is absent or is no number.
    pub fn numbers<const N: usize>(&self) -> [Option<f64>; N] {
        let mut arguments = self.arguments();
        std::array::from_fn(|_| arguments.next()?.parse().ok())
    }

    /// An error that quotes this statement as breaking `rule`.
    pub fn error(&self, rule: &str) -> Error {
        Error::new(format_args!("{rule}, got {}", quote(&self.text))).on_line(self.line)
    }
}
