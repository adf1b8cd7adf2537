//! The built-in scenes, which are ordinary scene files.

const PRESETS: &[(&str, &str)] = &[
    ("ocean", include_str!("../../presets/ocean.toml")),
    ("storm", include_str!("../../presets/storm.toml")),
    ("island", include_str!("../../presets/island.toml")),
    ("lake", include_str!("../../presets/lake.toml")),
    ("river", include_str!("../../presets/river.toml")),
    ("pool", include_str!("../../presets/pool.toml")),
    ("surf", include_str!("../../presets/surf.toml")),
    ("harbour", include_str!("../../presets/harbour.toml")),
    ("night", include_str!("../../presets/night.toml")),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|(name, _)| *name)
}

pub(super) fn text(name: &str) -> Option<&'static str> {
    PRESETS.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
}
