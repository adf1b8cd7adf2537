//! Where a scene was read from, so that an error that is found while building it gets a file and a
//! line. The text is parsed again only then.

use super::table::{Document, Table};
use super::{Scene, Value};
use crate::Error;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// It is no part of what a scene describes, so any two are equal.
#[derive(Clone, Default)]
pub(super) struct Origin {
    pub path: Option<PathBuf>,
    /// The scene's text, and the folder that its paths start from.
    text: Option<(Arc<str>, PathBuf)>,
    /// Each with its line.
    warnings: Vec<Error>,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Origin {
    pub fn of(document: Document<'_>) -> Self {
        let text = document.text.map(|text| (text.into(), document.folder.to_owned()));
        Self { path: None, text, warnings: document.warnings.into_inner() }
    }

    fn in_file(&self, error: Error) -> Error {
        match &self.path {
            Some(path) => error.in_file(path),
            None => error,
        }
    }

    /// Gives `error` the scene's file, and the line of the byte that `find` returns.
    fn place(&self, error: Error, find: impl FnOnce(Table<'_>) -> Option<usize>) -> Error {
        let Some((text, folder)) = &self.text else { return error };
        let Ok(values) = Value::parse(text) else { return error };
        let document = Document::new(&values, Some(text), folder);
        match document.root().ok().and_then(find) {
            Some(offset) => self.in_file(error.nested().at_byte(text, offset)),
            None => error,
        }
    }
}

/// A table of a scene: its key in the table above, and its index if it is one of a list.
pub(crate) type Step<'a> = (&'a str, Option<usize>);

impl Scene {
    /// What a user should know of the scene, such as that an 8-bit height map makes steps, or that
    /// a sea is too high for its depth. Each starts with the scene's file and line.
    ///
    /// **Experimental.**
    pub fn warnings(&self) -> Vec<String> {
        let warnings = self.origin.warnings.iter();
        warnings.map(|warning| self.origin.in_file(warning.clone()).to_string()).collect()
    }

    /// Gives an error from reading `file` the file and line at which this scene names it. An error
    /// about a file that the scene's text does not name is returned as it is.
    ///
    /// **Experimental.** The scene's own methods do this already. It is for code that reads the
    /// scene's props and images.
    pub fn locate(&self, file: &Path, error: Error) -> Error {
        self.origin.place(error, |root| root.find_path(file))
    }

    /// Puts `error` on the line of the first of `keys` that is in the table that `steps` lead to,
    /// or in a table directly under it. Failing that, it goes on the header of the last table that
    /// exists. If the scene has since gained or lost such tables, it gets no line.
    pub(crate) fn blame(&self, error: Error, steps: &[Step<'_>], keys: &[&str]) -> Error {
        let count = |key| match key {
            "body" => Some(self.bodies.len()),
            "line" => Some(self.lines.len()),
            "prop" => Some(self.props.len()),
            "lake" => Some(self.site.lakes.len()),
            "river" => Some(self.site.rivers.len()),
            _ => None,
        };
        self.origin.place(error, |mut table| {
            for (depth, &(key, index)) in steps.iter().enumerate() {
                let next = match index {
                    Some(index) => {
                        let list = table.open_tables(key, usize::MAX).ok()?;
                        if count(key).is_some_and(|count| count != list.len()) {
                            return None;
                        }
                        list.into_iter().nth(index)
                    }
                    None => table.open_table(key).ok()?,
                };
                match next {
                    Some(next) => table = next,
                    None if depth == 0 => return None,
                    None => break,
                }
            }
            Some(table.find_key(keys))
        })
    }
}
