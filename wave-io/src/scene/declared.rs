//! Physical settings, read and written as the core declares them.

use super::{Table, Writer};
use crate::Error;
use wave_core::settings::{Declaration, Declared, Field, Value};

/// The keys of a table that holds the settings of `T`, and `others`.
pub(super) fn keys<T: Declared>(others: &[&'static str]) -> Vec<&'static str> {
    T::SETTINGS.iter().map(|setting| setting.name).chain(others.iter().copied()).collect()
}

impl Table<'_> {
    /// A description with the table's settings, and otherwise blank. The core checks the ranges.
    pub fn settings<T: Declared>(&self) -> Result<T, Error> {
        self.settings_over(T::blank())
    }

    /// `desc` with the table's settings.
    pub fn settings_over<T: Declared>(&self, mut desc: T) -> Result<T, Error> {
        desc.fields().try_for_each(|(setting, field)| self.read_field(setting, field))?;
        Ok(desc)
    }

    fn read_field(&self, setting: &Declaration, field: Field<'_>) -> Result<(), Error> {
        let key = setting.name;
        if !setting.required && !self.has(key) {
            return Ok(());
        }
        match field {
            Field::Number(number) => *number = self.require(key)?,
            Field::OptionalNumber(number) => *number = Some(self.require(key)?),
            Field::Count(count) => *count = self.require(key)?,
            Field::OptionalCount(count) => *count = Some(self.require(key)?),
            Field::Seed(seed) => *seed = self.require(key)?,
            Field::Switch(on) => *on = self.require(key)?,
            Field::Point(point) => *point = self.require::<[f64; 2]>(key)?.into(),
            Field::Vector(vector) => *vector = self.require(key)?,
        }
        Ok(())
    }
}

impl Writer {
    /// Writes every setting that has a value, but for those of a later physics at their defaults.
    pub fn settings<T: Declared>(&mut self, desc: &T) {
        self.settings_over(desc, &T::blank(), |setting| setting.since == wave_core::Physics::V1);
    }

    /// Writes the settings that differ from their defaults.
    pub fn changed_settings<T: Declared>(&mut self, desc: &T) {
        self.settings_over(desc, &T::blank(), |setting| setting.required);
    }

    /// Writes the settings that differ from `before`'s, and those that are `always` wanted.
    pub fn settings_over<T: Declared>(
        &mut self,
        desc: &T,
        before: &T,
        always: fn(&Declaration) -> bool,
    ) {
        for ((setting, value), (_, default)) in desc.values().zip(before.values()) {
            if always(setting) || value != default {
                self.set_value(setting.name, value);
            }
        }
    }

    fn set_value(&mut self, key: &str, value: Value) {
        match value {
            Value::Number(number) | Value::OptionalNumber(Some(number)) => self.set(key, number),
            Value::Count(count) | Value::OptionalCount(Some(count)) => {
                self.set_u64(key, count as u64);
            }
            Value::OptionalNumber(None) | Value::OptionalCount(None) => {}
            Value::Seed(seed) => self.set_u64(key, seed),
            Value::Switch(on) => self.set(key, on),
            Value::Point(point) => self.set_list(key, point),
            Value::Vector(vector) => self.set_list(key, vector),
        }
    }
}
