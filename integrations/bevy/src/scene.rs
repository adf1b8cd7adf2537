//! A scene file as an asset.

use crate::Water;
use bevy::asset::io::{Reader, file::FileAssetReader};
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use std::path::PathBuf;
use wave_io::{Scene, limits::SCENE_BYTES};

/// A scene file whose name ends in `.water.toml`.
#[derive(Asset, TypePath, Debug)]
pub struct WaterScene {
    /// All that the file says. Its bodies, camera, sky and scenery are yours to spawn.
    pub scene: Scene,
    /// Its sea, baked, and its look.
    pub water: Water,
}

/// The asset that [`Water`] takes its sea and its look from, each time that it loads. The clock and the
/// bodies carry on.
#[derive(Resource, Clone, Debug)]
pub struct WaterSource(pub Handle<WaterScene>);

#[derive(TypePath)]
struct Loader {
    /// The folder of the assets. The maps that a scene names are read from disk.
    root: PathBuf,
}

impl AssetLoader for Loader {
    type Asset = WaterScene;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<WaterScene> {
        let mut text = String::new();
        use bevy::tasks::futures_lite::AsyncReadExt;
        // The parser refuses what is past its limit.
        reader.take(SCENE_BYTES + 1).read_to_string(&mut text).await?;
        let scene = Scene::parse(&text, self.root.join(context.path().path()).with_file_name(""))?;
        Ok(WaterScene { water: Water::of_scene(&scene)?, scene })
    }

    fn extensions(&self) -> &[&str] {
        &["water.toml"]
    }
}

pub fn register(app: &mut App) {
    let folder = app.get_added_plugins::<AssetPlugin>()[0].file_path.clone();
    let root = FileAssetReader::get_base_path().join(folder);
    app.init_asset::<WaterScene>().register_asset_loader(Loader { root });
    app.add_systems(PreUpdate, follow.run_if(resource_exists::<WaterSource>));
}

fn follow(
    (source, scenes): (Res<WaterSource>, Res<Assets<WaterScene>>),
    mut events: MessageReader<AssetEvent<WaterScene>>,
    water: Option<ResMut<Water>>,
    mut commands: Commands,
) {
    let id = source.0.id();
    let news = events.read().filter(|event| event.is_added(id) || event.is_modified(id)).count();
    let Some(loaded) = scenes.get(id).filter(|_| news > 0 || source.is_changed()) else { return };
    match (water, loaded.water.clone()) {
        (Some(mut water), Water { sea, look, .. }) => (water.sea, water.look) = (sea, look),
        (None, loaded) => commands.insert_resource(loaded),
    }
}
