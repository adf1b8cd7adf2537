//! A JSON report as text for people.

use crate::output;
use serde_json::Value;
use std::io::{self, Write};

/// Prints the report as an indented outline, with one value on each line.
pub fn print(out: &mut output::Out, report: &Value, indent: usize) -> io::Result<()> {
    for (name, value) in report.as_object().into_iter().flatten() {
        let name = format!("{:indent$}{}", "", name.replace('_', " "));
        match value {
            Value::Object(_) => {
                writeln!(out, "{name}").and_then(|()| print(out, value, indent + 2))?
            }
            Value::Array(rows) if rows.first().is_some_and(Value::is_array) => {
                let names = std::iter::once(name.as_str()).chain(std::iter::repeat(""));
                names
                    .zip(rows)
                    .try_for_each(|(name, row)| writeln!(out, "{name:24}{}", text(row)))?;
            }
            _ => writeln!(out, "{name:24}{}", text(value))?,
        }
    }
    Ok(())
}

fn text(value: &Value) -> String {
    match value {
        Value::Array(items) if !items.is_empty() => {
            items.iter().map(text).collect::<Vec<_>>().join(", ")
        }
        Value::Null | Value::Array(_) => "none".into(),
        Value::String(text) => text.replace(char::is_control, "?"),
        Value::Number(number) => match number.as_f64().unwrap_or_default() {
            // Six digits are plenty to read. `--json` has them all.
            value if value.abs() < 1e-12 => "0".into(),
            value => format!("{value:.5e}").parse().unwrap_or(value).to_string(),
        },
        other => other.to_string(),
    }
}
