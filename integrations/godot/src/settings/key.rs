//! One key of a scene file, as a property in Godot.

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use std::ops::RangeInclusive;
use wave_core::look;
use wave_core::settings::{Declared, Value};

pub enum Kind {
    /// With no default it may be left out.
    Number {
        default: Option<f64>,
        is_whole: bool,
        hint: String,
    },
    Switch(bool),
    Colour([f32; 3]),
    Point([f32; 2]),
    /// The first is its value if it is required.
    Choice(Vec<&'static str>),
    /// Corners (x, z) of a polygon.
    Outline,
    /// A list of tables, as resources of this class.
    Resources(&'static str),
}

pub struct Key {
    /// The property's name.
    pub name: String,
    /// The table that it is in, or nothing.
    pub table: &'static str,
    /// Its name in a scene file.
    pub key: &'static str,
    pub kind: Kind,
    pub about: String,
    /// Whether it is written even at its default.
    pub is_required: bool,
    /// The values of `kind` that it belongs to, if not all.
    pub kinds: &'static [&'static str],
}

/// Godot's hint for a slider, which may be passed by typing a number.
fn hint(range: &RangeInclusive<f64>, slider: Option<&RangeInclusive<f64>>, unit: &str) -> String {
    let shown = slider.unwrap_or(range);
    let less = if range.start() < shown.start() { ",or_less" } else { "" };
    let greater = if range.end() > shown.end() { ",or_greater" } else { "" };
    format!("{},{},STEP{less}{greater},suffix:{unit}", shown.start(), shown.end())
}

impl Key {
    pub fn new(table: &'static str, key: &'static str, kind: Kind, about: &str) -> Self {
        let name = if table.is_empty() { key.into() } else { format!("{table}_{key}") };
        Self { name, table, key, kind, about: about.into(), is_required: false, kinds: &[] }
    }

    pub fn number(key: &'static str, range: RangeInclusive<f64>, unit: &str, about: &str) -> Self {
        let hint = hint(&range, None, unit);
        Self::new("", key, Kind::Number { default: None, is_whole: false, hint }, about)
    }

    pub fn choice<T>(
        (table, key): (&'static str, &'static str),
        all: &[(&'static str, T)],
        about: &str,
    ) -> Self {
        Self::new(table, key, Kind::Choice(all.iter().map(|choice| choice.0).collect()), about)
    }

    /// Makes it required. A number then starts at this value.
    pub fn starting_at(mut self, value: f64) -> Self {
        if let Kind::Number { default, .. } = &mut self.kind {
            *default = Some(value);
        }
        Self { is_required: true, ..self }
    }

    pub fn only_for(self, kinds: &'static [&'static str]) -> Self {
        Self { kinds, ..self }
    }

    /// The settings of a description, but for its vectors and any point or level that is required:
    /// those come from a node's transform. `starts` gives values to the others that are required.
    pub fn physical<T: Declared>(table: &'static str, starts: &[(&str, f64)]) -> Vec<Self> {
        let blank = T::blank();
        let keys = blank.values().filter_map(|(setting, value)| {
            let number = |default, is_whole| {
                let range = setting.range.clone().unwrap_or(0.0..=f64::from(u32::MAX));
                let hint = hint(&range, setting.slider.as_ref(), setting.unit);
                Kind::Number { default, is_whole, hint }
            };
            let kind = match value {
                Value::Number(value) => number(Some(value), false),
                Value::OptionalNumber(value) => number(value, false),
                Value::Count(count) => number(Some(count as f64), true),
                Value::OptionalCount(count) => number(count.map(|count| count as f64), true),
                Value::Seed(seed) => number(Some(seed as f64), true),
                Value::Switch(on) => Kind::Switch(on),
                Value::Point(point) => Kind::Point(point.as_vec2().into()),
                Value::Vector(_) => return None,
            };
            let unset = setting.unset.map(|meaning| format!(" Unticked: {meaning}."));
            let about = setting.about.to_owned() + &unset.unwrap_or_default();
            let key = Self::new(table, setting.name, kind, &about);
            match starts.iter().find(|start| start.0 == setting.name) {
                Some(&(_, start)) => Some(key.starting_at(start)),
                None => (!setting.required).then_some(key),
            }
        });
        keys.collect()
    }

    /// The colours and the numbers of one table of a look.
    pub fn visual<T: look::Settings + Default>(table: &'static str) -> Vec<Self> {
        let (mut values, key) =
            (T::default(), |name, kind| Self::new(table, name, kind, meaning::<T>(name)));
        let mut keys =
            Vec::from_iter(values.colours().map(|(name, rgb)| key(name, Kind::Colour(*rgb))));
        keys.extend(values.numbers().map(|setting| {
            // By way of its digits, so that 0.1 stays 0.1.
            let wide = |value: &f32| value.to_string().parse().unwrap_or_default();
            let range = wide(setting.range.start())..=wide(setting.range.end());
            let (default, hint) = (Some(wide(setting.value)), hint(&range, None, setting.unit));
            key(setting.name, Kind::Number { default, is_whole: false, hint })
        }));
        keys
    }

    /// Nil for a key that is left out.
    pub fn default_value(&self) -> Variant {
        match &self.kind {
            Kind::Number { default: None, .. } => Variant::nil(),
            &Kind::Number { default: Some(value), is_whole: true, .. } => {
                (value as i64).to_variant()
            }
            Kind::Number { default: Some(value), .. } => value.to_variant(),
            Kind::Switch(on) => on.to_variant(),
            &Kind::Colour([r, g, b]) => Color::from_rgb(r, g, b).to_variant(),
            &Kind::Point(point) => Vector2::from_array(point).to_variant(),
            Kind::Choice(names) if self.is_required => names[0].to_variant(),
            Kind::Choice(_) => Variant::nil(),
            Kind::Outline => {
                let corners = [(-20.0, -20.0), (20.0, -20.0), (20.0, 20.0), (-20.0, 20.0)];
                PackedVector2Array::from(corners.map(Vector2::from_tuple)).to_variant()
            }
            Kind::Resources(_) => VarArray::new().to_variant(),
        }
    }

    pub fn variant_type(&self) -> (VariantType, &'static str) {
        match self.kind {
            Kind::Number { is_whole: true, .. } => (VariantType::INT, "int"),
            Kind::Number { .. } => (VariantType::FLOAT, "float"),
            Kind::Switch(_) => (VariantType::BOOL, "bool"),
            Kind::Colour(_) => (VariantType::COLOR, "Color"),
            Kind::Point(_) => (VariantType::VECTOR2, "Vector2"),
            Kind::Choice(_) => (VariantType::STRING, "String"),
            Kind::Outline => (VariantType::PACKED_VECTOR2_ARRAY, "PackedVector2Array"),
            Kind::Resources(_) => (VariantType::ARRAY, "Array"),
        }
    }

    /// A key that may be left out can hold any type, so that a script may set it to null.
    pub fn property(&self) -> PropertyInfo {
        let (hint, text) = match &self.kind {
            Kind::Number { is_whole, hint, .. } => {
                (PropertyHint::RANGE, hint.replace("STEP", if *is_whole { "1" } else { "0.001" }))
            }
            Kind::Colour(_) => (PropertyHint::COLOR_NO_ALPHA, String::new()),
            Kind::Choice(names) => (PropertyHint::ENUM, names.join(",")),
            Kind::Resources(class) => (PropertyHint::ARRAY_TYPE, (*class).into()),
            _ => (PropertyHint::NONE, String::new()),
        };
        let (variant_type, usage) = match self.default_value().is_nil() {
            true => {
                (VariantType::NIL, PropertyUsageFlags::DEFAULT | PropertyUsageFlags::NIL_IS_VARIANT)
            }
            false => (self.variant_type().0, PropertyUsageFlags::DEFAULT),
        };
        PropertyInfo {
            variant_type,
            class_name: StringName::default(),
            property_name: self.name.as_str().into(),
            hint_info: PropertyHintInfo { hint, hint_string: text.as_str().into() },
            usage,
        }
    }
}

/// What a look's table says of one of its keys.
pub fn meaning<T: look::Settings>(key: &str) -> &'static str {
    T::MEANINGS.iter().find(|meaning| meaning.0 == key).map_or("", |meaning| meaning.1)
}
