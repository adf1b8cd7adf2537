//! A scene's tables, read key by key, with errors that name the key and its line.

use super::from_value::FromValue;
use super::value::{Entries, Entry, Value};
use crate::error::quote;
use crate::{Error, file_system};
use glam::DQuat;
use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// A scene's values, and the folder that its paths start from.
pub(super) struct Document<'a> {
    pub values: &'a Value,
    /// What the values were parsed from. Without it, errors have no line.
    pub text: Option<&'a str>,
    pub folder: &'a Path,
    /// Those that reading has raised so far, each with its line.
    pub warnings: RefCell<Vec<Error>>,
}

impl<'a> Document<'a> {
    pub fn new(values: &'a Value, text: Option<&'a str>, folder: &'a Path) -> Self {
        Self { values, text, folder, warnings: RefCell::default() }
    }

    pub fn root(&self) -> Result<Table<'_>, Error> {
        let not_a_table = || Error::new(format_args!("expected a table, got {}", self.values));
        let entries = self.values.as_table().ok_or_else(not_a_table)?;
        Ok(Table { document: self, entries, path: String::new(), number: None, start: 0 })
    }

    /// Gives `error` the line that holds byte `offset`.
    fn locate(&self, error: Error, offset: usize) -> Error {
        match self.text {
            Some(text) => error.at_byte(text, offset),
            None => error,
        }
    }
}

/// One table of a scene. Getters give `None` for a key that is absent.
pub(super) struct Table<'a> {
    document: &'a Document<'a>,
    entries: &'a Entries,
    /// Its dotted name, such as `sea.wave`. The root's is empty.
    path: String,
    /// Its place in a list of tables, from 1.
    number: Option<usize>,
    /// The byte at which its header starts.
    start: usize,
}

impl<'a> Table<'a> {
    /// The table `[key]`, which may hold only `keys`.
    pub fn table(&self, key: &str, keys: &[&str]) -> Result<Option<Self>, Error> {
        self.open_table(key)?.map(|table| table.allow(keys).map(|()| table)).transpose()
    }

    /// The table `[key]`, whose keys the caller must check with [`allow`](Self::allow).
    pub fn open_table(&self, key: &str) -> Result<Option<Self>, Error> {
        let Some(value) = self.value(key) else { return Ok(None) };
        let rule = || format!("must be one table, written [{}]", self.path_to(key));
        self.child(key, value, None).ok_or_else(|| self.refuse(key, rule())).map(Some)
    }

    /// The tables `[[key]]`, at most `limit` of them, each of which may hold only `keys`.
    pub fn tables(&self, key: &str, keys: &[&str], limit: usize) -> Result<Vec<Self>, Error> {
        let tables = self.open_tables(key, limit)?;
        tables.iter().try_for_each(|table| table.allow(keys))?;
        Ok(tables)
    }

    /// The tables `[[key]]`, whose keys the caller must check with [`allow`](Self::allow).
    pub fn open_tables(&self, key: &str, limit: usize) -> Result<Vec<Self>, Error> {
        let Some(value) = self.value(key) else { return Ok(Vec::new()) };
        let misshapen = || {
            self.refuse(key, format!("must be a list of tables, each [[{}]]", self.path_to(key)))
        };
        let list = value.as_list().ok_or_else(misshapen)?;
        if let Some(extra) = list.get(limit) {
            let message = format!("{key} may be given at most {limit} times, got {}", list.len());
            return Err(self.error(extra.span.start, message));
        }
        let read = |(value, number)| self.child(key, value, Some(number)).ok_or_else(misshapen);
        list.iter().zip(1..).map(read).collect()
    }

    /// Refuses the first key that is not one of `keys`, and suggests a better one.
    pub fn allow(&self, keys: &[&str]) -> Result<(), Error> {
        let Some(stray) = self.first_key_outside(keys) else { return Ok(()) };
        let lower = stray.to_lowercase();
        let distance = |key: &&&str| strsim::osa_distance(key, &lower);
        let hint = match keys.iter().min_by_key(distance) {
            Some(key) if distance(&key) <= key.len().div_ceil(4) => format!("did you mean {key}?"),
            _ => format!("the keys here are {}", keys.join(", ")),
        };
        Err(self.error(self.offset(stray), format!("unknown key {}; {hint}", quote(stray))))
    }

    /// The earliest key in the file that is not one of `keys`.
    pub fn first_key_outside(&self, keys: &[&str]) -> Option<&'a str> {
        let strays = self.entries.iter().filter(|(key, _)| !keys.contains(&key.as_str()));
        strays.min_by_key(|(_, entry)| entry.position).map(|(key, _)| key.as_str())
    }

    /// Whether it lies directly under the top-level table of this name.
    pub fn is_under(&self, name: &str) -> bool {
        self.path.rsplit_once('.').is_some_and(|(parent, _)| parent == name)
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    pub fn get<T: FromValue>(&self, key: &str) -> Result<Option<T>, Error> {
        let Some(value) = self.value(key) else { return Ok(None) };
        T::from_value(value).map(Some).map_err(|wrong| {
            let (kind, got) = (T::expected(), self.source(wrong));
            self.error(wrong.span.start, format!("{key} must be {kind}, got {got}"))
        })
    }

    pub fn require<T: FromValue>(&self, key: &str) -> Result<T, Error> {
        self.get(key)?.ok_or_else(|| self.refuse(key, "is missing"))
    }

    /// A number that must lie in `range`, for values that the core does not check itself.
    pub fn get_in(
        &self,
        key: &str,
        range: RangeInclusive<f64>,
        unit: &str,
    ) -> Result<Option<f64>, Error> {
        self.get(key)?.map(|value| self.check(key, value, range, unit)).transpose()
    }

    /// Passes on a `value` that came from `key` if it lies in `range`, which NaN never does.
    pub fn check(
        &self,
        key: &str,
        value: f64,
        range: RangeInclusive<f64>,
        unit: &str,
    ) -> Result<f64, Error> {
        if range.contains(&value) {
            return Ok(value);
        }
        let rule = format!("must be from {} to {} {unit}", range.start(), range.end());
        Err(self.refuse(key, format_args!("{}, got {value:?}", rule.trim_end())))
    }

    /// As [`check`](Self::check), for each number of a list.
    pub fn check_all(
        &self,
        key: &str,
        values: &[f64],
        range: RangeInclusive<f64>,
        unit: &str,
    ) -> Result<(), Error> {
        values.iter().try_for_each(|&value| self.check(key, value, range.clone(), unit).map(drop))
    }

    /// A list of `count` lists of numbers.
    pub fn rows<const N: usize>(
        &self,
        key: &str,
        count: RangeInclusive<usize>,
    ) -> Result<Option<Vec<[f64; N]>>, Error> {
        let rows = self.get::<Vec<[f64; N]>>(key)?;
        let allowed = *count.start() as f64..=*count.end() as f64;
        rows.map(|rows| self.check(key, rows.len() as f64, allowed, "in number").map(|_| rows))
            .transpose()
    }

    /// The quaternion `rotation`, or else the turn that points +X along `heading`.
    pub fn rotation(&self) -> Result<DQuat, Error> {
        let Some(heading) = self.get_in("heading", -360.0..=360.0, "degrees")? else {
            return Ok(self.get("rotation")?.map_or(DQuat::IDENTITY, DQuat::from_array));
        };
        if self.has("rotation") {
            return Err(self.refuse("heading", "cannot be given with rotation"));
        }
        Ok(wave_core::float::State::rotation_of(heading, 0.0, 0.0))
    }

    /// What the word at `key` stands for among `choices`. Letter case is ignored.
    pub fn choice<'c, T>(
        &self,
        key: &str,
        choices: &'c [(&str, T)],
    ) -> Result<Option<&'c T>, Error> {
        let Some(word) = self.get::<String>(key)? else { return Ok(None) };
        let plain = word.trim().replace(['_', ' '], "-");
        match choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&plain)) {
            Some((_, choice)) => Ok(Some(choice)),
            None => {
                let names = choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
                Err(self.refuse(key, format_args!("must be one of {names}, got {}", quote(&word))))
            }
        }
    }

    /// The path that `key` must give, joined to the scene's folder. A backslash is a separator on
    /// every system, so that a scene written on Windows loads anywhere.
    pub fn path(&self, key: &str) -> Result<PathBuf, Error> {
        let name: String = self.require(key)?;
        if name.is_empty() || name.contains(char::is_control) {
            let rule = "must be a path, written with forward slashes";
            return Err(self.refuse(key, format_args!("{rule}, got {}", quote(&name))));
        }
        Ok(self.document.folder.join(name.replace('\\', "/")))
    }

    /// As [`path`](Self::path), for a file that the scene must still find once saved elsewhere.
    pub fn absolute_path(&self, key: &str) -> Result<PathBuf, Error> {
        file_system::absolute(self.path(key)?).map_err(|e| self.blame(key, Error::io("read", &e)))
    }

    /// An error on the line of `key`, or of the header if the key is absent. `rule` continues the
    /// sentence that the key begins: "must not be empty".
    pub fn refuse(&self, key: &str, rule: impl Display) -> Error {
        self.error(self.offset(key), format_args!("{key} {rule}"))
    }

    /// Puts a failure that `key` led to, such as one in the file that it names, on its line.
    pub fn blame(&self, key: &str, cause: Error) -> Error {
        self.document.locate(self.labelled(cause), self.offset(key))
    }

    /// Puts the core's refusal on the line of the field that it names.
    pub fn blame_core(&self, cause: &wave_core::Error) -> Error {
        let offset = self.offset(cause.field());
        match cause.item() {
            // Its message already says which of the list's tables is meant.
            Some(_) => self.document.locate(Error::new(cause), offset),
            None => self.error(offset, cause),
        }
    }

    /// Adds a warning on the line of `key`.
    pub fn warn(&self, key: &str, message: impl Display) {
        self.document.warnings.borrow_mut().push(self.error(self.offset(key), message));
    }

    /// The byte of the first of `keys` that is in this table or one directly under it, or else of
    /// this table's header.
    pub fn find_key(&self, keys: &[&str]) -> usize {
        let under = self.entries.values().filter_map(|entry| entry.value.as_table());
        let tables = [self.entries].into_iter().chain(under);
        let find = |key: &&str| tables.clone().find_map(|entries| entries.get(*key));
        keys.iter().find_map(find).map_or(self.start, |entry| entry.position)
    }

    /// The byte of the first key, in this table or any under it, that names `file`.
    pub fn find_path(&self, file: &Path) -> Option<usize> {
        let find = |(key, entry): (&String, &Entry)| {
            if entry.value.as_text().is_some() {
                let is_file = self.absolute_path(key).is_ok_and(|path| path == file);
                return is_file.then_some(entry.position);
            }
            let values = entry.value.as_list().unwrap_or(std::slice::from_ref(&entry.value));
            values.iter().find_map(|value| self.child(key, value, None)?.find_path(file))
        };
        self.entries.iter().filter_map(find).min()
    }

    fn value(&self, key: &str) -> Option<&'a Value> {
        self.entries.get(key).map(|entry| &entry.value)
    }

    fn child(&self, key: &str, value: &'a Value, number: Option<usize>) -> Option<Self> {
        let (entries, start) = (value.as_table()?, value.span.start);
        Some(Self { document: self.document, entries, path: self.path_to(key), number, start })
    }

    fn path_to(&self, key: &str) -> String {
        if self.path.is_empty() { key.to_owned() } else { format!("{}.{key}", self.path) }
    }

    /// What messages call this table: `camera`, or `wave 2`.
    fn label(&self) -> String {
        match self.number {
            Some(number) => {
                format!("{} {number}", self.path.rsplit('.').next().unwrap_or_default())
            }
            None => self.path.clone(),
        }
    }

    fn offset(&self, key: &str) -> usize {
        self.entries.get(key).map_or(self.start, |entry| entry.position)
    }

    /// A value as it was written, for a message.
    fn source(&self, value: &Value) -> String {
        let Some(text) = self.document.text else { return value.to_string() };
        let text = text.get(value.span.clone()).unwrap_or_default();
        if text.len() > 60 || text.contains(char::is_control) { quote(text) } else { text.into() }
    }

    fn error(&self, offset: usize, message: impl Display) -> Error {
        self.document.locate(self.labelled(Error::new(message)), offset)
    }

    fn labelled(&self, error: Error) -> Error {
        if self.path.is_empty() { error } else { error.reason_for(self.label()) }
    }
}
