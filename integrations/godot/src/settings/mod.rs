//! Classes whose properties are the keys of a table in a scene file. Their names, ranges and help come
//! from the core's declarations, and their checks from the scene's reader.

mod key;
mod listing;

pub use key::{Key, Kind, meaning};
pub use listing::Listing;

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags as Usage};

/// The value of each key.
pub struct Settings {
    keys: &'static [Key],
    values: Vec<Variant>,
}

impl Settings {
    pub fn new(keys: &'static [Key]) -> Self {
        Self { keys, values: keys.iter().map(Key::default_value).collect() }
    }

    pub fn get(&self, index: u32) -> Variant {
        self.values.get(index as usize).cloned().unwrap_or_default()
    }

    /// Returns whether the list of properties has changed.
    pub fn set(&mut self, index: u32, mut value: Variant) -> bool {
        let Some((key, own)) = self.keys.iter().zip(&mut self.values).nth(index as usize) else {
            return false;
        };
        // Ticking a choice's box sets it to empty text.
        if let Kind::Choice(names) = &key.kind
            && value == "".to_variant()
        {
            value = names[0].to_variant();
        }
        std::mem::replace(own, value).is_nil() != own.is_nil() || key.key == "kind"
    }

    /// Each key that belongs to the current `kind`, with its value.
    fn each(&self) -> impl Iterator<Item = (&'static Key, &Variant)> {
        let all = || self.keys.iter().zip(&self.values);
        let kind = all().find(|(key, _)| key.key == "kind").map(|(_, kind)| kind.to_string());
        let kind = kind.unwrap_or_default();
        all().filter(move |(key, _)| key.kinds.is_empty() || key.kinds.contains(&kind.as_str()))
    }

    /// Hides a key of another `kind`, and gives a box to tick to one that may be left out.
    pub fn validate(&self, property: &mut PropertyInfo) {
        let is_named = |key: &Key| property.property_name == key.name.as_str();
        if !self.keys.iter().any(is_named) {
            return;
        }
        match self.each().find(|(key, _)| is_named(key)) {
            None => property.usage = Usage::NONE,
            Some((key, value)) if key.default_value().is_nil() => {
                let ticked =
                    if value.is_nil() { Usage::NONE } else { Usage::CHECKED | Usage::STORAGE };
                property.usage = Usage::EDITOR | Usage::CHECKABLE | ticked;
                property.variant_type = key.variant_type().0;
            }
            Some(_) => {}
        }
    }

    /// The keys that are required or have been changed, nested as in a scene file.
    pub fn table(&self) -> VarDictionary {
        let mut root = VarDictionary::new();
        for (key, value) in self.each() {
            if value.is_nil() || (!key.is_required && *value == key.default_value()) {
                continue;
            }
            let mut table = match key.table {
                "" => root.clone(),
                name => root.get_or_insert(name, &VarDictionary::new()).to(),
            };
            match (&key.kind, value.try_to::<AnyArray>()) {
                (Kind::Resources(class), Ok(items)) => table.set(key.key, &tables(&items, class)),
                _ => table.set(key.key, value),
            }
        }
        root
    }
}

/// The table of each resource of this class. The editor leaves empty places in an array.
fn tables(items: &AnyArray, class: &str) -> VarArray {
    let resources = items.iter_shared().filter_map(|item| item.try_to::<Gd<Resource>>().ok());
    let of_class = resources.filter(|resource| resource.is_class(class));
    of_class.map(|mut resource| resource.call("to_dictionary", &[])).collect()
}

/// Declares a class with these keys. `$changed` is called after one is set, and any further items go in
/// its virtual methods.
macro_rules! class {
    ($about:literal $Class:ident: $Base:ident, $Virtual:ident, $changed:ident, $keys:expr; $($more:tt)*) => {
        #[derive(GodotClass)]
        #[class(tool, base = $Base)]
        pub struct $Class {
            settings: $crate::settings::Settings,
            base: Base<$Base>,
        }

        impl $Class {
            fn keys() -> &'static [$crate::settings::Key] {
                static KEYS: std::sync::OnceLock<Vec<$crate::settings::Key>> = std::sync::OnceLock::new();
                KEYS.get_or_init(|| $keys)
            }

            fn listing() -> $crate::settings::Listing {
                let (class, base) = (stringify!($Class), stringify!($Base));
                $crate::settings::Listing { class, base, about: $about, keys: Self::keys() }
            }
        }

        #[godot_api]
        impl $Class {
            #[func]
            pub fn to_dictionary(&self) -> VarDictionary {
                self.settings.table()
            }

            #[func(rename = _get_setting)]
            fn get_setting(&self, index: u32) -> Variant {
                self.settings.get(index)
            }

            #[func(rename = _set_setting)]
            fn set_setting(&mut self, index: u32, value: Variant) {
                if self.settings.set(index, value) {
                    self.base_mut().notify_property_list_changed();
                }
                self.base_mut().$changed();
            }
        }

        #[godot_api]
        impl $Virtual for $Class {
            fn init(base: Base<$Base>) -> Self {
                Self { settings: $crate::settings::Settings::new(Self::keys()), base }
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                self.settings.validate(property);
            }

            $($more)*
        }
    };
}
pub(crate) use class;

/// The warning for a node that works only as a child of a `T`.
pub fn misplaced<T: Inherits<Node>>(node: &Node) -> Option<String> {
    let is_placed = node.get_parent().is_some_and(|parent| parent.try_cast::<T>().is_ok());
    (!is_placed).then(|| format!("It must be a child of a {}.", T::class_id()))
}

/// Configuration warnings.
pub fn warnings(all: impl IntoIterator<Item = impl ToString>) -> PackedStringArray {
    all.into_iter().map(|warning| GString::from(&warning.to_string())).collect()
}
