//! Writes a scene's text, with keys in the order in which a person would.

use toml::Value;

#[derive(Default)]
pub(super) struct Writer(String);

impl Writer {
    /// Starts the table `[path]`.
    pub fn table(&mut self, path: &str) {
        self.0 += &format!("\n[{path}]\n");
    }

    /// Starts another table `[[path]]`.
    pub fn item(&mut self, path: &str) {
        self.table(&format!("[{path}]"));
    }

    /// Floats keep every digit, and text is escaped.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.0 += &format!("{key} = {}\n", value.into());
    }

    pub fn set_some(&mut self, key: &str, value: Option<impl Into<Value>>) {
        if let Some(value) = value {
            self.set(key, value);
        }
    }

    /// A `Value` stops at 63 bits, and a seed has 64.
    pub fn set_whole(&mut self, key: &str, value: u64) {
        self.0 += &format!("{key} = {value}\n");
    }

    pub fn finish(self) -> String {
        self.0
    }
}
