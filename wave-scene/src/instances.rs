//! A scene's props and bodies as instances of the stage's models.

use crate::SceneState;
use crate::assets::{ModelKey, UploadedModels};
use crate::error::Result;
use wave_core::glam::dvec4;
use wave_gpu::View;
use wave_gpu::stage::Instance;
use wave_io::PropSource;
use wave_io::model::Scenery;

/// A prop gets its coarse level of detail once its radius is under this share of the view's height.
const COARSE_BELOW: f64 = 0.11;

pub fn of(state: &SceneState, models: &UploadedModels, view: &View) -> Result<Vec<Instance>> {
    let projection = view.projection.as_dmat4();
    // In metres, at a distance from the eye.
    let view_height = |distance: f64| {
        2.0 * (projection * dvec4(0.0, 0.0, -distance, 1.0)).w / projection.y_axis.y.abs()
    };
    let props = state.props.iter().map(|prop| {
        let model = ModelKey::of(&prop.source).find(models)?;
        let radius = model.radius * prop.scale.max_element();
        let small = radius < COARSE_BELOW * view_height(prop.position.distance(view.eye));
        let id = model.coarse.filter(|_| small).unwrap_or(model.fine);
        let mut instance = Instance::new(id, prop.position, prop.rotation);
        instance.is_landscape = matches!(prop.source, PropSource::Scenery(Scenery::Mountain, _));
        Ok(instance.scaled(prop.scale.as_vec3()))
    });
    let bodies = state.scene.bodies.iter().zip(state.body_states()).map(|(body, pose)| {
        let model = ModelKey::of_shape(&body.shape).find(models)?;
        Ok(Instance::new(model.fine, pose.position, pose.rotation).afloat())
    });
    props.chain(bodies).collect()
}
