//! Tells Godot of a class's keys. The bindings register only the properties that are written out in a
//! struct, so this calls the extension interface itself.

#![allow(unsafe_code, reason = "calls to Godot's C interface")]

use super::Key;
use godot::prelude::*;
use godot::sys::{self, GodotFfi, interface_fn};

/// A class that [`class`](super::class) has declared.
pub struct Listing {
    pub class: &'static str,
    pub base: &'static str,
    pub about: &'static str,
    pub keys: &'static [Key],
}

/// From Markdown's code spans to the help's, as XML.
fn help_text(text: &str) -> GString {
    let parts = text.trim().split('`').zip([false, true].into_iter().cycle());
    let marked = parts
        .map(|(part, is_code)| if is_code { format!("[code]{part}[/code]") } else { part.into() });
    GString::from(&marked.collect::<String>()).xml_escape()
}

impl Listing {
    /// Call it once the class has been registered. Each table is a group.
    pub fn register_properties(&self) {
        let [class, setter, getter] =
            [self.class, "_set_setting", "_get_setting"].map(StringName::from);
        let mut table = "";
        for (index, key) in (0..).zip(self.keys) {
            let (title, prefix) =
                (GString::from(key.table).capitalize(), GString::from(&format!("{}_", key.table)));
            let property = key.property();
            // SAFETY: the library has been initialised. Each pointer is to a live value of the type that
            // the interface names, which Godot copies.
            unsafe {
                if std::mem::replace(&mut table, key.table) != key.table {
                    let group = interface_fn!(classdb_register_extension_class_property_group);
                    group(
                        sys::get_library(),
                        class.sys().cast(),
                        title.sys().cast(),
                        prefix.sys().cast(),
                    );
                }
                let (register, info) = (
                    interface_fn!(classdb_register_extension_class_property_indexed),
                    property.property_sys(),
                );
                register(
                    sys::get_library(),
                    class.sys().cast(),
                    &raw const info,
                    setter.sys().cast(),
                    getter.sys().cast(),
                    index,
                );
            }
        }
    }

    /// Gives the class its page in the editor's help, and its properties their tooltips.
    pub fn register_help(&self) {
        let (Self { class, base, .. }, about) = (self, help_text(self.about));
        let members = self.keys.iter().map(|key| {
            let (name, kind, about) = (&key.name, key.variant_type().1, help_text(&key.about));
            format!(r#"<member name="{name}" type="{kind}" setter="" getter="">{about}</member>"#)
        });
        let page = format!(
            r#"<?xml version="1.0" encoding="UTF-8"?><class name="{class}" inherits="{base}">
<brief_description>{about}</brief_description><methods><method name="to_dictionary"><return type="Dictionary"/>
<description>Its settings, with the keys of a scene file.</description></method></methods>
<members>{}</members></class>"#,
            members.collect::<String>(),
        );
        // SAFETY: the editor has been initialised, and the text is UTF-8 of this length.
        unsafe {
            interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(
                page.as_ptr().cast(),
                page.len() as i64,
            );
        }
    }
}
