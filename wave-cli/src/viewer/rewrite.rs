//! Saves a scene over its old text, keeping that text's comments, order and spelling.
//!
//! The old scene and the new are both written out in full. Only the values in which those two
//! differ are then changed in the old text.

mod align;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, bail};
use std::path::Path;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Key, Table, TableLike};
use wave_io::Scene;

/// A key that is written in full, and the keys by which a file may say the same.
const SHORTHANDS: &[(&str, &[&str])] = &[
    ("rotation", &["heading"]),
    ("outline", &["rectangle", "circle"]),
    ("frequency", &["file", "row", "time"]),
    ("mass", &["density", "draft"]),
];

/// A change can alter a default that follows from it, such as the camera's from the sea's level.
/// A further pass then writes that value out.
const PASSES: usize = 3;

/// The text of `scene` for the file at `path`, which now holds `old`. Comments that cannot be kept
/// are an error.
pub fn over(old: &str, scene: &Scene, path: &Path) -> Result<String> {
    let parse = |text: &str| Scene::parse(text, path.parent().unwrap_or(path));
    let in_full = scene.to_toml_at(path);
    parse(&in_full).context("not saved")?;
    let merged = || {
        let mut before = parse(old)?.to_toml_at(path);
        let (mut document, after) = (old.parse::<DocumentMut>()?, in_full.parse::<DocumentMut>()?);
        for _ in 0..PASSES {
            let was = before.parse::<DocumentMut>()?;
            merge(document.as_table_mut(), was.as_table(), after.as_table());
            let text = document.to_string();
            before = parse(&text)?.to_toml_at(path);
            if before == in_full {
                // toml_edit writes only LF.
                let is_dos = old.contains("\r\n");
                return Ok(if is_dos {
                    text.replace('\r', "").replace('\n', "\r\n")
                } else {
                    text
                });
            }
        }
        bail!("the edits do not fit its text")
    };
    let has_comments = old.lines().any(|line| line.starts_with('#') || line.contains(" #"));
    let text =
        merged().or_else(|error| if has_comments { Err(error) } else { Ok(in_full.clone()) });
    text.context("not saved, since the file's comments would be lost: give another name")
}

/// Makes in `own` the changes that lead from `before` to `after`.
fn merge(own: &mut dyn TableLike, before: &Table, after: &Table) {
    for (key, new) in after {
        let old = before.get(key);
        if old.is_some_and(|old| same(old, new)) {
            continue;
        }
        match (own.get_mut(key), old, new) {
            (Some(Item::Value(value)), _, Item::Value(new)) if !value.is_inline_table() => {
                let decor = value.decor().clone();
                *value = new.clone();
                *value.decor_mut() = decor;
            }
            (Some(item), Some(Item::ArrayOfTables(old)), Item::ArrayOfTables(new)) => {
                merge_list(item, old, new);
            }
            (Some(item), Some(Item::Table(old)), Item::Table(new)) if item.is_table_like() => {
                item.as_table_like_mut().into_iter().for_each(|table| merge(table, old, new));
            }
            (None, Some(Item::Table(old)), Item::Table(new)) => {
                let mut table = Table::new();
                table.set_implicit(true);
                merge(&mut table, old, new);
                own.insert(key, table.into());
            }
            _ => insert(own, key, unplaced(new)),
        }
    }
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        remove(own, key);
    }
}

/// Removes a key and its shorthands, and gives the first that was there.
fn remove(table: &mut dyn TableLike, key: &str) -> Option<(Key, Item)> {
    let shorthands = SHORTHANDS.iter().filter(|(full, _)| *full == key).flat_map(|(_, all)| *all);
    let take = |key: &str| Some((table.key(key)?.clone(), table.remove(key)?));
    [key].into_iter().chain(shorthands.copied()).filter_map(take).reduce(|first, _| first)
}

/// Adds a key, with the comments of any shorthand that it replaces.
fn insert(table: &mut dyn TableLike, key: &str, mut item: Item) {
    let mut key = Key::new(key);
    if let Some((old_key, Item::Value(old))) = remove(table, key.get())
        && let Some(new) = item.as_value_mut()
    {
        *key.leaf_decor_mut() = old_key.leaf_decor().clone();
        *new.decor_mut() = old.decor().clone();
    }
    table.insert(key.get(), item);
    if let Some(mut inserted) = table.key_mut(key.get()) {
        *inserted.leaf_decor_mut() = key.leaf_decor().clone();
    }
}

/// As [`merge`] for a list of tables, which a file may write under headers or inline.
fn merge_list(own: &mut Item, before: &ArrayOfTables, after: &ArrayOfTables) {
    let (before, after) = (Vec::from_iter(before), Vec::from_iter(after));
    let items: Vec<Item> = match &*own {
        Item::ArrayOfTables(list) => list.iter().cloned().map(Item::from).collect(),
        _ => own.as_array().into_iter().flatten().cloned().map(Item::Value).collect(),
    };
    let merged = after.iter().zip(align::matches(&before, &after)).map(|(new, index)| {
        let Some((index, item)) = index.and_then(|index| Some((index, items.get(index)?))) else {
            return unplaced_table(new).into();
        };
        let mut item = item.clone();
        item.as_table_like_mut().into_iter().for_each(|table| merge(table, before[index], new));
        item
    });
    match own.as_array_mut() {
        Some(list) => refill(list, merged),
        None => *own = ArrayOfTables::from_iter(merged.flat_map(Item::into_table)).into(),
    }
}

/// Replaces an inline list's values. A new one is indented as the last one was.
fn refill(list: &mut Array, items: impl Iterator<Item = Item>) {
    let prefix = list.iter().last().and_then(|last| last.decor().prefix()?.as_str());
    let indent = prefix.and_then(|text| Some(&text[text.rfind('\n')?..])).unwrap_or(" ").to_owned();
    list.clear();
    for item in items {
        let is_new = item.is_table();
        let Ok(value) = item.into_value() else { continue };
        list.push_formatted(if is_new { value.decorated(&indent, "") } else { value });
    }
}

/// A copy that has no place in a document, and so is written after its siblings.
fn unplaced(item: &Item) -> Item {
    match item {
        Item::Table(table) => unplaced_table(table).into(),
        Item::ArrayOfTables(list) => {
            ArrayOfTables::from_iter(list.iter().map(unplaced_table)).into()
        }
        _ => item.clone(),
    }
}

fn unplaced_table(table: &Table) -> Table {
    table.iter().map(|(key, item)| (key, unplaced(item))).collect()
}

/// Compares two parts of scenes that are written in full, where equal values have equal text.
fn same(first: &Item, second: &Item) -> bool {
    let same_table = |first: &Table, second: &Table| {
        let is_in_second = |(key, item)| second.get(key).is_some_and(|other| same(item, other));
        first.len() == second.len() && first.iter().all(is_in_second)
    };
    match (first, second) {
        (Item::Value(first), Item::Value(second)) => first.to_string() == second.to_string(),
        (Item::Table(first), Item::Table(second)) => same_table(first, second),
        (Item::ArrayOfTables(first), Item::ArrayOfTables(second)) => {
            first.len() == second.len() && first.iter().zip(second).all(|(a, b)| same_table(a, b))
        }
        _ => false,
    }
}
