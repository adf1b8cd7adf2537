//! Declared settings as bytes.
//!
//! A record has the settings of its physics, unnamed: first those that always have a value and then
//! the optional ones, each group in the order declared.

use super::bytes::{Reader, Writer};
use crate::Error;
use crate::settings::{Declared, Field, Value, beyond};
use glam::{DVec2, DVec3};

impl Writer {
    pub fn settings(&mut self, desc: &impl Declared) {
        for optional in [false, true] {
            for (setting, value) in desc.values() {
                let is_optional =
                    matches!(value, Value::OptionalNumber(_) | Value::OptionalCount(_));
                if is_optional == optional && setting.since <= self.physics {
                    self.value(value);
                }
            }
        }
        // No valid sea has any of these. They count in the hashes of changes and sites, which use
        // version 1 under every physics.
        for (setting, value) in beyond(desc, self.physics) {
            self.raw(setting.name.as_bytes());
            self.value(value);
        }
    }

    fn value(&mut self, value: Value) {
        match value {
            Value::Number(number) => self.numbers(&[number]),
            Value::OptionalNumber(number) => self.optional(number),
            Value::Count(count) => self.count(count),
            Value::OptionalCount(count) => {
                self.flag(count.is_some());
                count.into_iter().for_each(|count| self.count(count));
            }
            Value::Seed(seed) => self.raw(&seed.to_le_bytes()),
            Value::Switch(on) => self.flag(on),
            Value::Point(point) => self.numbers(&point.to_array()),
            Value::Vector(vector) => self.numbers(&vector.to_array()),
        }
    }
}

impl Reader<'_> {
    /// A description with the settings that were saved, and otherwise blank.
    pub fn settings<T: Declared>(&mut self) -> Result<T, Error> {
        let mut desc = T::blank();
        for optional in [false, true] {
            for (setting, field) in desc.fields() {
                let is_optional =
                    matches!(field, Field::OptionalNumber(_) | Field::OptionalCount(_));
                if is_optional == optional && setting.since <= self.physics {
                    self.field(field)?;
                }
            }
        }
        Ok(desc)
    }

    fn field(&mut self, field: Field<'_>) -> Result<(), Error> {
        match field {
            Field::Number(number) => *number = self.number()?,
            Field::OptionalNumber(number) => *number = self.optional()?,
            Field::Count(count) => *count = self.count()?,
            Field::OptionalCount(count) => *count = self.maybe(Self::count)?,
            Field::Seed(seed) => *seed = u64::from_le_bytes(self.take()?),
            Field::Switch(on) => *on = self.flag()?,
            Field::Point(point) => *point = self.point()?,
            Field::Vector(vector) => {
                *vector = DVec3::new(self.number()?, self.number()?, self.number()?);
            }
        }
        Ok(())
    }

    pub fn point(&mut self) -> Result<DVec2, Error> {
        Ok(DVec2::new(self.number()?, self.number()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Physics;
    use crate::settings::tests::Grown;

    #[test]
    fn a_setting_of_physics_2_leaves_the_bytes_of_1_alone() {
        let bytes = |desc: Grown, physics| {
            let mut writer = Writer::new(physics);
            writer.settings(&desc);
            writer.bytes
        };
        let (old, new) = (Grown { old: 0.5, new: 3.0 }, Grown { old: 0.5, new: 4.0 });
        assert_eq!(bytes(old, Physics::V1), 0.5_f64.to_le_bytes());
        assert_ne!(bytes(new, Physics::V1), bytes(old, Physics::V1));
        for (desc, physics) in [(old, Physics::V1), (new, Physics::V2)] {
            let reader = Reader { bytes: &bytes(desc, physics), physics };
            assert_eq!(reader.all(Reader::settings), Ok(desc));
        }
    }
}
