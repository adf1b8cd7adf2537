//! The models and images that a scene names, in memory.

use anyhow::{Context, Result};
use std::sync::Arc;
use wave_core::model::Model;
use wave_io::Scene;

#[derive(Clone, Default)]
pub struct Assets {
    /// Each different model, once.
    pub(super) models: Vec<Arc<Model>>,
    /// Which of `models` each prop is.
    pub(super) props: Vec<usize>,
}

impl Assets {
    pub fn load(scene: &Scene) -> Result<Self> {
        let mut assets = Self::default();
        for (index, prop) in scene.props.iter().enumerate() {
            let twin = scene.props[..index].iter().position(|other| other.source == prop.source);
            assets.props.push(twin.map_or(assets.models.len(), |twin| assets.props[twin]));
            if twin.is_none() {
                let model = prop.source.model().with_context(|| format!("prop {}", index + 1))?;
                assets.models.push(Arc::new(model));
            }
        }
        Ok(assets)
    }
}
