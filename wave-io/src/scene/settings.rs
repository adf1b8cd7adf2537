//! Tables whose keys the core lists, so that a new setting needs no new code here.

use super::from_value::FromValue;
use super::{Table, Writer};
use crate::Error;
use serde::{Serialize, de::DeserializeOwned};
use toml::Value;
use wave_core::look::{Colour, Settings};

/// One of the core's tables. [`Settings`] lists its numbers and colours, and serde the rest.
pub(super) trait Listed: Settings + Serialize + DeserializeOwned + Clone {}

impl<T: Settings + Serialize + DeserializeOwned + Clone> Listed for T {}

fn entries(settings: &impl Listed) -> toml::Table {
    toml::Table::try_from(settings).expect("settings are plain data")
}

/// Refuses keys that are neither in `settings` nor in `extra`, and reads the numbers, colours,
/// switches and choices. Sub-tables, `extra` and the ranges are left to the caller.
pub(super) fn read(
    table: &Table<'_>,
    settings: &mut impl Listed,
    extra: &[&str],
) -> Result<(), Error> {
    let mut known = entries(settings);
    let keys: Vec<String> = known.keys().cloned().collect();
    table.allow(&keys.iter().map(String::as_str).chain(extra.to_vec()).collect::<Vec<_>>())?;
    for key in keys.iter().filter(|key| table.has(key)) {
        known[key] = match known[key] {
            Value::Boolean(_) => table.require::<bool>(key)?.into(),
            Value::String(_) => table.require::<String>(key)?.trim().to_lowercase().into(),
            _ => continue,
        };
        *settings = known.clone().try_into().map_err(|error| {
            table.refuse(key, format!("is an {}", error.message().replace("variant", "choice")))
        })?;
    }
    for setting in settings.numbers() {
        *setting.value = table.get(setting.name)?.unwrap_or(*setting.value);
    }
    for (key, colour) in settings.colours() {
        *colour = table.get(key)?.map_or(*colour, |Written(given)| given);
    }
    Ok(())
}

/// Writes what [`read`] reads.
pub(super) fn write(out: &mut Writer, settings: &impl Listed) {
    for (key, value) in entries(settings) {
        if value.is_bool() || value.is_str() {
            out.set(&key, value);
        }
    }
    let mut settings = settings.clone();
    settings.numbers().for_each(|setting| out.set(setting.name, short(*setting.value)));
    settings.colours().for_each(|(key, colour)| out.set(key, Written(*colour)));
}

/// The number with the fewest digits that reads back to `value`: 0.1, and not 0.10000000149.
pub(super) fn short(value: f32) -> f64 {
    let digits = value.to_string().parse().ok();
    digits.filter(|&wide: &f64| wide as f32 == value).unwrap_or(value.into())
}

/// A colour as a file gives it.
pub(super) struct Written(pub Colour);

impl FromValue for Written {
    fn expected() -> String {
        "\"#rrggbb\" or a list of 3 numbers from 0 to 1".into()
    }

    fn from_value(value: &super::Value) -> Result<Self, &super::Value> {
        let Some(text) = value.as_text() else {
            return <[f64; 3]>::from_value(value).map(|rgb| Self(rgb.map(|wide| wide as f32)));
        };
        let is_hex = |text: &&str| text.len() == 6 && text.bytes().all(|b| b.is_ascii_hexdigit());
        let digits = text.strip_prefix('#').filter(is_hex).ok_or(value)?;
        let [_, rgb @ ..] = u32::from_str_radix(digits, 16).or(Err(value))?.to_be_bytes();
        Ok(Self(from_codes(rgb)))
    }
}

impl From<Written> for Value {
    /// As hex where that loses nothing.
    fn from(Written(colour): Written) -> Self {
        let codes @ [r, g, b] = colour.map(|channel| (255.0 * channel).round() as u8);
        if from_codes(codes) == colour {
            format!("#{r:02x}{g:02x}{b:02x}").into()
        } else {
            colour.map(short).to_vec().into()
        }
    }
}

fn from_codes(codes: [u8; 3]) -> Colour {
    codes.map(|code| f32::from(code) / 255.0)
}
