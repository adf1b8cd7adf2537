//! The built-in scenes, which are ordinary scene files.

const PRESETS: &[(&str, &str)] = &[
    ("ocean", include_str!("../../presets/ocean.toml")),
    ("storm", include_str!("../../presets/storm.toml")),
    ("pond", include_str!("../../presets/pond.toml")),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|(name, _)| *name)
}

pub(super) fn text(name: &str) -> Option<&'static str> {
    PRESETS.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
}
