//! Reads JavaScript's values strictly: nothing is coerced, and an unknown key is an error.

use crate::error::{Error, Result, camel_case};
use js_sys::{Array, ArrayBuffer, Float64Array, Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wave_core::glam::{DVec2, DVec3};
use wave_core::settings::{Declared, Field};

/// A value, with the name by which errors refer to it, such as `waves[1].amplitude`.
pub struct Input {
    name: String,
    value: JsValue,
}

impl Input {
    pub fn new(name: &str, value: impl Into<JsValue>) -> Self {
        Self { name: name.into(), value: value.into() }
    }

    /// `None` if it is undefined or null.
    pub fn given(self) -> Option<Self> {
        (!self.value.is_undefined() && !self.value.is_null()).then_some(self)
    }

    fn complaint(&self, what: &str) -> String {
        let value = &self.value;
        let got = if let Some(number) = value.as_f64() {
            format!("{number:?}").trim_end_matches(".0").into()
        } else if let Some(text) = value.as_string() {
            format!("{:?}", String::from_iter(text.chars().take(40)))
        } else if value.is_null() {
            "null".into()
        } else if let Some(array) = value.dyn_ref::<Array>() {
            format!("an array of {}", array.length())
        } else {
            value.js_typeof().as_string().unwrap_or_default()
        };
        format!("{} must be {what}, got {got}", self.name)
    }

    pub fn wrong_type(&self, what: &str) -> Error {
        Error::of_type(&self.complaint(what))
    }

    pub fn out_of_range(&self, what: &str) -> Error {
        Error::of_range(&self.complaint(what))
    }

    pub fn number(&self) -> Result<f64> {
        self.value.as_f64().ok_or_else(|| self.wrong_type("a number"))
    }

    pub fn count(&self) -> Result<usize> {
        let number = self.number()?;
        let count = Some(number as u32).filter(|&count| f64::from(count) == number);
        Ok(count.ok_or_else(|| self.out_of_range("a whole number from 0 to 2**32 - 1"))? as usize)
    }

    /// A number past 2⁵³ may already have been rounded, so larger seeds must be bigints.
    pub fn seed(&self) -> Result<u64> {
        let seed = if self.value.is_bigint() {
            u64::try_from(self.value.clone()).ok()
        } else {
            let number = self.number()?;
            Some(number as u64).filter(|&seed| seed < 1 << 53 && seed as f64 == number)
        };
        let rule = "a whole number from 0 to 2**53 - 1, or a bigint up to 2**64 - 1";
        seed.ok_or_else(|| self.out_of_range(rule))
    }

    pub fn switch(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.wrong_type("true or false"))
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let text = self.value.as_string();
        let found = choices.iter().find(|(name, _)| Some(*name) == text.as_deref());
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let names = Vec::from_iter(choices.iter().map(|(name, _)| format!("{name:?}")));
            self.wrong_type(&format!("one of {}", names.join(", ")))
        })
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let bytes = self.value.dyn_ref::<js_sys::Uint8Array>();
        Ok(bytes.ok_or_else(|| self.wrong_type("a Uint8Array"))?.to_vec())
    }

    /// The length of an array or a typed array, which is checked before anything is copied.
    fn length(&self, what: &str, most: usize) -> Result<u32> {
        let is_array = Array::is_array(&self.value) || ArrayBuffer::is_view(&self.value);
        let length = is_array.then(|| Reflect::get(&self.value, &"length".into())).transpose()?;
        let length = length.and_then(|length| length.as_f64());
        match length.ok_or_else(|| self.wrong_type(what))? {
            length if length <= most as f64 => Ok(length as u32),
            length => Err(Error::of_range(&format!(
                "{} must have a length of at most {most}, got {length}",
                self.name
            ))),
        }
    }

    fn item(&self, index: u32, value: JsValue) -> Self {
        Self { name: format!("{}[{index}]", self.name), value }
    }

    pub fn list<T>(&self, most: usize, read: impl Fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        let read = |index| read(&self.item(index, Reflect::get_u32(&self.value, index)?));
        (0..self.length("an array", most)?).map(read).collect()
    }

    /// The numbers of an array or a typed array.
    pub fn numbers(&self, most: usize) -> Result<Vec<f64>> {
        let length = self.length("an array of numbers", most)?;
        let number = |index| {
            let value = Reflect::get_u32(&self.value, index)?;
            value.as_f64().ok_or_else(|| self.item(index, value).wrong_type("a number"))
        };
        // A typed array's items are all of one type, so after the first it is copied in one call.
        if length > 4 && ArrayBuffer::is_view(&self.value) {
            return number(0).map(|_| Float64Array::new(&self.value).to_vec());
        }
        (0..length).map(number).collect()
    }

    /// A flat array, as at most `most` rows of `N` numbers.
    pub fn rows<const N: usize>(&self, most: usize) -> Result<Vec<[f64; N]>> {
        let numbers = self.numbers(N * most)?;
        let (rows, []) = numbers.as_chunks() else {
            let (name, length) = (&self.name, numbers.len());
            let message = format!("{name} must have a multiple of {N} numbers, got {length}");
            return Err(Error::of_range(&message));
        };
        Ok(rows.to_vec())
    }

    pub fn tuple<const N: usize>(&self, what: &str) -> Result<[f64; N]> {
        if self.length(what, usize::MAX)? as usize != N {
            return Err(self.wrong_type(what));
        }
        self.numbers(N)?.try_into().map_err(|_| self.wrong_type(what))
    }

    pub fn point(&self) -> Result<DVec2> {
        self.tuple("[x, z]").map(DVec2::from)
    }

    pub fn vector(&self) -> Result<DVec3> {
        self.tuple("[x, y, z]").map(DVec3::from)
    }

    /// Reads an object that lies within another.
    pub fn object<T>(&self, read: impl FnOnce(&mut Fields) -> Result<T>) -> Result<T> {
        self.read_fields(format!("{}.", self.name), read)
    }

    /// Reads an object that is a whole argument. Errors name its keys without a prefix.
    pub fn argument<T>(&self, read: impl FnOnce(&mut Fields) -> Result<T>) -> Result<T> {
        self.read_fields(String::new(), read)
    }

    fn read_fields<T>(
        &self,
        prefix: String,
        read: impl FnOnce(&mut Fields) -> Result<T>,
    ) -> Result<T> {
        let value = &self.value;
        if !value.is_object() || Array::is_array(value) || ArrayBuffer::is_view(value) {
            return Err(self.wrong_type("an object"));
        }
        let mut fields = Fields { prefix, object: value.clone(), known: Vec::new() };
        let result = read(&mut fields)?;
        let keys = Object::keys(value.unchecked_ref::<Object>());
        match keys.iter().filter_map(|key| key.as_string()).find(|key| !fields.known.contains(key))
        {
            None => Ok(result),
            Some(key) => Err(Error::of_type(&format!(
                "{} has no key {key:?}; its keys are {}",
                self.name,
                fields.known.join(", ")
            ))),
        }
    }
}

/// An object that is being read. It notes the keys that were asked for.
pub struct Fields {
    prefix: String,
    object: JsValue,
    known: Vec<String>,
}

impl Fields {
    /// The value of a key, which is undefined if it is missing.
    pub fn get(&mut self, key: &str) -> Result<Input> {
        self.known.push(key.into());
        let value = Reflect::get(&self.object, &key.into())?;
        Ok(Input { name: format!("{}{key}", self.prefix), value })
    }

    pub fn optional<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&Input) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key)?.given().as_ref().map(read).transpose()
    }

    /// An array of at most `most` objects. It may be left out.
    pub fn objects<T>(
        &mut self,
        key: &str,
        most: usize,
        read: fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let list = self.optional(key, |list| list.list(most, |item| item.object(read)))?;
        Ok(list.unwrap_or_default())
    }

    /// A description with each declared setting that is given, and otherwise blank.
    pub fn settings<T: Declared>(&mut self) -> Result<T> {
        let mut desc = T::blank();
        for (setting, field) in desc.fields() {
            let input = self.get(&camel_case(setting.name))?;
            if let Some(input) = if setting.required { Some(input) } else { input.given() } {
                assign(field, &input)?;
            }
        }
        Ok(desc)
    }
}

fn assign(field: Field<'_>, input: &Input) -> Result {
    match field {
        Field::Number(number) => *number = input.number()?,
        Field::OptionalNumber(number) => *number = Some(input.number()?),
        Field::Count(count) => *count = input.count()?,
        Field::OptionalCount(count) => *count = Some(input.count()?),
        Field::Seed(seed) => *seed = input.seed()?,
        Field::Switch(on) => *on = input.switch()?,
        Field::Point(point) => *point = input.point()?,
        Field::Vector(vector) => *vector = input.vector()?,
    }
    Ok(())
}

/// Reads an argument that must be a number.
pub fn number(name: &str, value: crate::types::Number) -> Result<f64> {
    Input::new(name, value).number()
}
