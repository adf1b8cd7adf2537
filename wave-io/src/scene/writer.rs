//! Writes a scene's TOML, with keys in the order of the calls.

use std::path::{Path, PathBuf};
use toml::Value;

pub(super) struct Writer {
    text: String,
    /// The absolute path of the file's folder, if known.
    folder: Option<PathBuf>,
    /// Every path that has been written.
    pub files: Vec<PathBuf>,
}

impl Writer {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { text: String::new(), folder, files: Vec::new() }
    }

    /// Starts the table `[path]`.
    pub fn table(&mut self, path: &str) {
        self.text += &format!("\n[{path}]\n");
    }

    /// Starts another table `[[path]]`.
    pub fn item(&mut self, path: &str) {
        self.table(&format!("[{path}]"));
    }

    /// Floats keep every digit, and text is escaped.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.text += &format!("{key} = {}\n", value.into());
    }

    pub fn set_some(&mut self, key: &str, value: Option<impl Into<Value>>) {
        if let Some(value) = value {
            self.set(key, value);
        }
    }

    pub fn set_list<const N: usize>(&mut self, key: &str, numbers: impl Into<[f64; N]>) {
        self.set(key, numbers.into().to_vec());
    }

    pub fn set_rows<const N: usize>(&mut self, key: &str, rows: impl Iterator<Item = [f64; N]>) {
        self.set(key, rows.map(Vec::from).collect::<Vec<_>>());
    }

    /// Paths inside the scene's folder are written relative to it, so that the folder can be moved.
    pub fn set_path(&mut self, key: &str, path: Option<&Path>) {
        let Some(path) = path else { return };
        self.files.push(path.to_owned());
        let within = self.folder.as_ref().and_then(|folder| path.strip_prefix(folder).ok());
        self.set(key, within.unwrap_or(path).to_string_lossy().replace('\\', "/"));
    }

    /// A TOML `Value` holds an i64, and a seed needs a u64.
    pub fn set_u64(&mut self, key: &str, value: u64) {
        self.text += &format!("{key} = {value}\n");
    }

    pub fn finish(self) -> String {
        self.text
    }
}
