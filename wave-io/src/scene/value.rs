//! The tree of values that a scene is read from, whether it was parsed from TOML or built in memory.

use crate::Error;
use crate::body::SharedMesh;
use crate::error::quote;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use wave_core::mesh::Mesh;

/// A value of a scene, held in memory: a boolean, a number, text, a list, a table or a mesh.
///
/// **Experimental.** It lets a binding for another language describe a scene or a body with the
/// keys and the checks of a scene file, without writing one. A mesh may stand where a file gives
/// the path of a model.
///
/// ```
/// use wave_io::{Scene, Value};
///
/// let mut values = Value::parse("format = 1\ncamera.eye = [0, 5, 30]")?;
/// values.merge(Value::table([("camera", Value::table([("fov", 60.0.into())]))]));
/// let camera = Scene::from_values(&values, ".")?.camera;
/// assert_eq!((camera.eye.z, camera.fov), (30.0, 60.0));
/// # Ok::<(), wave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Value {
    pub(super) data: Data,
    /// Its bytes in the text that it was parsed from, if any.
    pub(super) span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Data {
    Bool(bool),
    /// Kept apart from other numbers because a seed needs all 64 bits.
    Unsigned(u64),
    Number(f64),
    /// An integer of more than 128 bits, which no key accepts.
    Overflow,
    Text(String),
    List(Vec<Value>),
    Table(Entries),
    Mesh(SharedMesh),
}

pub(super) type Entries = BTreeMap<String, Entry>;

#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// The key's first byte in the text, or its index in a table that was built in memory.
    pub position: usize,
    pub value: Value,
}

impl Value {
    /// A table of these keys and values.
    pub fn table<K: Into<String>>(entries: impl IntoIterator<Item = (K, Self)>) -> Self {
        let entry = |(position, (key, value))| (K::into(key), Entry { position, value });
        Self::new(Data::Table(entries.into_iter().enumerate().map(entry).collect()))
    }

    /// Parses TOML into a table, without checking its keys.
    ///
    /// # Errors
    /// If it is not valid TOML.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let root = DeTable::parse(text).map_err(|error| {
            let at = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
            let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
            let line = text[start..].lines().next().unwrap_or_default();
            // Text copied from a web page often has these, and they are invisible.
            let reason = if line.contains('\u{a0}') { "a no-break space" } else { error.message() };
            let message = format!("not valid TOML: {reason}, in {}", quote(line));
            Error::new(message).at_byte(text, at)
        })?;
        Ok(Self::new(convert(DeValue::Table(root.into_inner()))))
    }

    /// Overrides this value with `other`. Two tables merge key by key; anything else is replaced.
    pub fn merge(&mut self, other: Self) {
        match (&mut self.data, other.data) {
            (Data::Table(own), Data::Table(overrides)) => {
                for (key, entry) in overrides {
                    match own.get_mut(&key) {
                        Some(existing) => existing.value.merge(entry.value),
                        None => drop(own.insert(key, entry)),
                    }
                }
            }
            (_, data) => *self = Self::new(data),
        }
    }

    fn new(data: Data) -> Self {
        Self { data, span: 0..0 }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    pub(super) fn as_list(&self) -> Option<&[Self]> {
        if let Data::List(list) = &self.data { Some(list) } else { None }
    }

    pub(super) fn as_table(&self) -> Option<&Entries> {
        if let Data::Table(entries) = &self.data { Some(entries) } else { None }
    }
}

fn convert(parsed: DeValue<'_>) -> Data {
    let spanned = |value: Spanned<DeValue<'_>>| Value {
        span: value.span(),
        data: convert(value.into_inner()),
    };
    match parsed {
        DeValue::Boolean(value) => Data::Bool(value),
        DeValue::Integer(digits) => match i128::from_str_radix(digits.as_str(), digits.radix()) {
            Ok(whole) => u64::try_from(whole).map_or(Data::Number(whole as f64), Data::Unsigned),
            Err(_) => Data::Overflow,
        },
        DeValue::Float(digits) => digits.as_str().parse().map_or(Data::Overflow, Data::Number),
        DeValue::String(text) => Data::Text(text.into_owned()),
        DeValue::Datetime(time) => Data::Text(time.to_string()),
        DeValue::Array(list) => Data::List(list.into_iter().map(spanned).collect()),
        DeValue::Table(table) => {
            let entries = table.into_iter().map(|(key, value)| {
                let entry = Entry { position: key.span().start, value: spanned(value) };
                (key.into_inner().into_owned(), entry)
            });
            Data::Table(entries.collect())
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident,)*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::new(Data::$variant(value))
            }
        }
    )*};
}

value_from! {
    bool => Bool,
    u64 => Unsigned,
    f64 => Number,
    String => Text,
    Vec<Value> => List,
}

impl From<Mesh> for Value {
    fn from(mesh: Mesh) -> Self {
        Self::new(Data::Mesh(SharedMesh::new(mesh)))
    }
}

/// A short form for messages. It is not TOML.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN_ITEMS: usize = 8;
        match &self.data {
            Data::Bool(value) => write!(f, "{value}"),
            Data::Unsigned(value) => write!(f, "{value}"),
            Data::Number(value) => write!(f, "{value:?}"),
            Data::Overflow => f.write_str("a number that is too large"),
            Data::Text(text) => f.write_str(&quote(text)),
            Data::List(list) if list.len() > SHOWN_ITEMS => write!(f, "a list of {}", list.len()),
            Data::List(list) => {
                write!(f, "[{}]", list.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Data::Table(_) => f.write_str("a table"),
            Data::Mesh(_) => f.write_str("a mesh"),
        }
    }
}
