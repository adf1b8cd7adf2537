//! A scene's props and bodies as instances of the stage's models.

use crate::SceneState;
use crate::assets::{ModelKey, UploadedModels};
use crate::error::Result;
use wave_gpu::stage::Instance;
use wave_io::PropSource;
use wave_io::model::Scenery;

pub fn of(state: &SceneState, models: &UploadedModels) -> Result<Vec<Instance>> {
    let props = state.props.iter().map(|prop| {
        let model = ModelKey::of(&prop.source).find(models)?;
        let mut instance = Instance::new(model.fine, prop.position, prop.rotation);
        instance.coarse = model.coarse;
        instance.is_landscape = matches!(prop.source, PropSource::Scenery(Scenery::Mountain, _));
        Ok(instance.scaled(prop.scale.as_vec3()))
    });
    let bodies = state.scene.bodies.iter().zip(state.body_states()).map(|(body, pose)| {
        let model = ModelKey::of_shape(&body.shape).find(models)?;
        Ok(Instance::new(model.fine, pose.position, pose.rotation).afloat())
    });
    props.chain(bodies).collect()
}
