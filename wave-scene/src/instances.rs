//! A scene's props, bodies and lines as instances of the stage's models.

use crate::SceneState;
use crate::assets::{ModelKey, UploadedModels};
use crate::error::Result;
use wave_core::glam::{DQuat, DVec3, dvec3};
use wave_gpu::stage::Instance;
use wave_io::PropSource;
use wave_io::model::Scenery;

/// Straight pieces in a line.
const PIECES: u32 = 12;

pub fn of(state: &SceneState, models: &UploadedModels) -> Result<Vec<Instance>> {
    let props = state.props.iter().map(|prop| {
        let model = ModelKey::of(&prop.source).find(models)?;
        let mut instance = Instance::new(model.fine, prop.position, prop.rotation);
        instance.coarse = model.coarse;
        instance.is_landscape = matches!(prop.source, PropSource::Scenery(Scenery::Mountain, _));
        Ok(instance.scaled(prop.scale.as_vec3()))
    });
    let bodies = state.scene.bodies.iter().zip(state.body_states()).zip(0..=u16::MAX);
    let bodies = bodies.map(|((body, pose), number)| {
        let model = ModelKey::of_shape(&body.shape).find(models)?;
        let mut instance = Instance::new(model.fine, pose.position, pose.rotation).afloat();
        instance.label = Some(number);
        Ok(instance)
    });
    props.chain(bodies).chain(ropes(state, models).into_iter().map(Ok)).collect()
}

/// A slack line hangs as a parabola of its length. Springs and dampers are not drawn.
fn ropes(state: &SceneState, models: &UploadedModels) -> Vec<Instance> {
    let (Some(rope), mut pieces) = (models.get(&ModelKey::Rope), Vec::new()) else {
        return Vec::new();
    };
    let poses = Vec::from_iter(state.body_states());
    for (_, line, _) in state.bodies.world().lines().filter(|(_, line, _)| !line.pushes) {
        let Some([low, high]) = state.bodies.bodies.get(line.body).map(|body| body.hull.bounds())
        else {
            continue;
        };
        let [from, to] = line.ends_in_world(|id| poses.get(id as usize).copied());
        let (span, radius) = (from.distance(to), (0.003 * low.distance(high)).clamp(0.012, 0.1));
        let sag = (0.375 * span * (line.length.unwrap_or(span) - span).max(0.0)).sqrt();
        let point = |piece: u32| {
            let share = f64::from(piece) / f64::from(PIECES);
            from.lerp(to, share) - DVec3::Y * (4.0 * sag * share * (1.0 - share))
        };
        for (start, along) in
            (0..PIECES).map(|piece| (point(piece), point(piece + 1) - point(piece)))
        {
            let rotation = DQuat::from_rotation_arc(DVec3::Y, along.normalize_or(DVec3::Y));
            let scale = dvec3(radius, along.length().max(1e-3), radius).as_vec3();
            pieces.push(Instance::new(rope.fine, start, rotation).scaled(scale));
        }
    }
    pieces
}
