//! The compositor effect: what the main thread gives the render thread, and how Godot comes to call it.

use super::Frame;
use super::deferred::Quads;
use super::light::{self, Lights};
use super::sky::Sky;
use super::view::Views;
use godot::classes::rendering_server::CompositorEffectCallbackType as Stage;
use godot::classes::{
    Camera3D, Compositor, Engine, RenderData, RenderingServer, World3D, WorldEnvironment,
};
use godot::prelude::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone)]
struct Shared(Arc<Mutex<Views>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Views> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Effect {
    world: Gd<World3D>,
    views: Shared,
    /// Before Godot's transparent pass, and after it.
    effects: [Rid; 2],
    /// For a world that has none of its own.
    compositor: Rid,
    /// The user's compositors that the effects have been added to. Their resources are left as they are.
    joined: Vec<Gd<Compositor>>,
    _lights: Gd<Lights>,
    sky: Sky,
    /// In how many the water has been drawn.
    frames: u64,
    quads: Quads,
}

/// Has the server run these effects, and then the compositor's own.
fn lead(compositor: &Gd<Compositor>, first: &[Rid]) {
    let own = compositor.get("compositor_effects").try_to::<AnyArray>().ok();
    let own = own
        .iter()
        .flat_map(AnyArray::iter_shared)
        .filter_map(|it| it.try_to::<Gd<Resource>>().ok());
    let all = first.iter().copied().chain(own.map(|effect| effect.get_rid())).collect();
    RenderingServer::singleton().compositor_set_compositor_effects(compositor.get_rid(), &all);
}

impl Effect {
    pub fn new(node: &Gd<Node3D>, world: Gd<World3D>) -> Self {
        let (mut server, quads) = (RenderingServer::singleton(), Quads::new(world.get_scenario()));
        let views = Shared(Arc::new(Views::new(quads.materials()).into()));
        let effects = [Stage::PRE_TRANSPARENT, Stage::POST_TRANSPARENT].map(|stage| {
            let (effect, views) = (server.compositor_effect_create(), views.clone());
            let callback = Callable::from_sync_fn("trochoid", move |arguments| {
                match arguments.get(1).and_then(|data| data.try_to::<Gd<RenderData>>().ok()) {
                    Some(data) if stage == Stage::PRE_TRANSPARENT => views.lock().draw(&data),
                    _ => views.lock().finish(),
                }
            });
            server.compositor_effect_set_callback(effect, stage, &callback);
            effect
        });
        let compositor = server.compositor_create();
        server.compositor_set_compositor_effects(compositor, &effects.into_iter().collect());
        let (_lights, sky) = (Lights::watching(node.get_tree()), Sky::default());
        Self {
            world,
            views,
            effects,
            compositor,
            joined: Vec::new(),
            _lights,
            sky,
            frames: 0,
            quads,
        }
    }

    pub fn show(&mut self, node: &Gd<Node3D>, frame: Frame, sky_is_animated: bool) {
        let viewport = node.get_viewport().filter(|_| !Engine::singleton().is_editor_hint());
        let camera = viewport.and_then(|viewport| viewport.get_camera_3d());
        self.join(node, camera.as_ref());
        let of_world = || self.world.get_environment().or(self.world.get_fallback_environment());
        let environment = camera.and_then(|camera| camera.get_environment()).or_else(of_world);
        let mut lighting = Lights::gather(node, frame.sea.level() as f32);
        lighting.fog_density = environment.as_ref().and_then(|it| light::fog_density(it));
        self.frames += u64::from(std::mem::take(&mut self.views.lock().has_drawn));
        self.sky.add_to(&mut lighting, environment.as_ref(), (self.frames, sky_is_animated));
        self.quads.set_sun(&lighting);
        self.views.lock().frame = Some((frame, lighting));
    }

    /// A view has one compositor: its camera's, or else its world's.
    fn join(&mut self, node: &Gd<Node3D>, camera: Option<&Gd<Camera3D>>) {
        let scenario = self.world.get_scenario();
        let first = node
            .get_tree()
            .get_first_node_in_group(&format!("_world_compositor_{}", scenario.to_u64()));
        let of_world =
            first.and_then(|it| it.try_cast::<WorldEnvironment>().ok()?.get_compositor());
        if of_world.is_none() {
            RenderingServer::singleton().scenario_set_compositor(scenario, self.compositor);
        }
        let now =
            Vec::from_iter(of_world.into_iter().chain(camera.and_then(|it| it.get_compositor())));
        self.joined.iter().filter(|old| !now.contains(old)).for_each(|old| lead(old, &[]));
        now.iter().for_each(|compositor| lead(compositor, &self.effects));
        self.joined = now;
    }
}

impl Drop for Effect {
    fn drop(&mut self) {
        let (mut server, views) = (RenderingServer::singleton(), self.views.clone());
        self.joined.iter().for_each(|compositor| lead(compositor, &[]));
        self.effects.into_iter().chain([self.compositor]).for_each(|rid| server.free_rid(rid));
        server.call_on_render_thread(&Callable::from_sync_fn("trochoid", move |_| {
            views.lock().free()
        }));
    }
}
