//! The generated static models.

use wave_core::model::Model;

use super::{building, mountain::mountain, plant, pool, rock};

/// A generated static model, with its base at the origin. The manual's page on land gives sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is what its name says")]
pub enum Scenery {
    Rock,
    Palm,
    Pine,
    Tree,
    Bush,
    Reeds,
    Hill,
    Mountain,
    Jetty,
    Cabin,
    Lighthouse,
    Pool,
    Ladder,
    Lounger,
    Parasol,
}

impl Scenery {
    /// Each with its name in a scene file.
    pub const ALL: &[(&str, Self)] = &[
        ("rock", Self::Rock),
        ("palm", Self::Palm),
        ("pine", Self::Pine),
        ("tree", Self::Tree),
        ("bush", Self::Bush),
        ("reeds", Self::Reeds),
        ("hill", Self::Hill),
        ("mountain", Self::Mountain),
        ("jetty", Self::Jetty),
        ("cabin", Self::Cabin),
        ("lighthouse", Self::Lighthouse),
        ("pool", Self::Pool),
        ("ladder", Self::Ladder),
        ("lounger", Self::Lounger),
        ("parasol", Self::Parasol),
    ];

    /// Generates the model. Rocks, plants, hills and mountains vary with the seed.
    pub fn model(self, seed: u32) -> Model {
        match self {
            Self::Rock => rock::rock(seed, false),
            Self::Palm => plant::palm(seed, false),
            Self::Pine => plant::pine(seed, false),
            Self::Tree => plant::tree(seed, false),
            Self::Bush => plant::bush(seed, false),
            Self::Reeds => plant::reeds(seed, false),
            Self::Hill => mountain(seed, false),
            Self::Mountain => mountain(seed, true),
            Self::Jetty => building::jetty(),
            Self::Cabin => building::cabin(),
            Self::Lighthouse => building::lighthouse(),
            Self::Pool => pool::pool(),
            Self::Ladder => pool::ladder(),
            Self::Lounger => pool::lounger(),
            Self::Parasol => pool::parasol(),
        }
    }

    /// A low level of detail, for the distance. Only rocks and plants have one.
    pub fn coarse_model(self, seed: u32) -> Option<Model> {
        let make = match self {
            Self::Rock => rock::rock,
            Self::Palm => plant::palm,
            Self::Pine => plant::pine,
            Self::Tree => plant::tree,
            Self::Bush => plant::bush,
            Self::Reeds => plant::reeds,
            _ => return None,
        };
        Some(make(seed, true))
    }
}
