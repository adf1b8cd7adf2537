//! Runs one of wave-render's renderers on a wgpu host's frames.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wave_render::gpu;
use wave_render::plan::Command;

use super::{Draws, Executor};
use crate::{Error, FrameInputs, Host, SkyImage, Timer, check_adapter, loss};

/// The host's textures of the last frame. One that stays keeps its id, and so its bind groups.
#[derive(Default)]
pub struct HostTextures(Vec<(wgpu::Texture, gpu::Texture)>);

impl HostTextures {
    /// The same frame, with the plan's textures in place of wgpu's.
    pub fn import<'a>(
        &'a mut self,
        executor: &mut Executor,
        host: &Host<'a>,
    ) -> wave_render::Host<'a> {
        let sky = host.sky.as_ref().map(SkyImage::texture);
        let textures = [
            Some(host.colour),
            Some(host.depth),
            host.shadow.map(|map| map.texture),
            host.mirror,
            host.clouds.map(|map| map.texture),
            sky,
        ];
        self.0.retain(|(known, _)| textures.contains(&Some(known)));
        for texture in textures.into_iter().flatten() {
            if self.0.iter().all(|(known, _)| known != texture) {
                self.0.push((texture.clone(), executor.import_texture(texture)));
            }
        }
        let imported = &self.0;
        let find = |texture: &wgpu::Texture| {
            &imported.iter().find(|(known, _)| known == texture).expect("it was imported above").1
        };
        host.with_textures(find, host.sky.as_ref().map(|sky| sky.with(find(sky.texture()).clone())))
    }
}

/// An executor, which forks of a renderer share, and one view's use of it.
pub struct Backend {
    executor: Arc<Mutex<Executor>>,
    textures: HostTextures,
    commands: Vec<Command>,
    /// What the last frame left for the host's own pass.
    pub draws: Draws,
}

impl Backend {
    /// Refuses a device that is lost, or known to give wrong results.
    #[cfg_attr(
        target_arch = "wasm32",
        expect(clippy::arc_with_non_send_sync, reason = "wgpu's types are Send elsewhere")
    )]
    pub fn new(device: &wgpu::Device) -> Result<Self, Error> {
        check_adapter(&device.adapter_info())?;
        loss::check(device)?;
        Ok(Self::on(Arc::new(Mutex::new(Executor::new(device)))))
    }

    pub fn fork(&self) -> Self {
        Self::on(self.executor.clone())
    }

    fn on(executor: Arc<Mutex<Executor>>) -> Self {
        let (textures, commands, draws) = Default::default();
        Self { executor, textures, commands, draws }
    }

    /// Hold it while planning, so that another fork cannot execute half of the plan.
    pub fn executor(&self) -> MutexGuard<'_, Executor> {
        lock(&self.executor)
    }

    /// Calls `work` with a frame's inputs as the plan has them, and makes any resources that it plans.
    pub fn with_inputs<T>(
        &mut self,
        inputs: &FrameInputs,
        work: impl FnOnce(&mut Executor, &wave_render::FrameInputs) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let executor = &mut *lock(&self.executor);
        loss::check(&executor.device)?;
        let host = self.textures.import(executor, inputs.host);
        let inputs = wave_render::FrameInputs::new(inputs.surface, inputs.view, inputs.look, &host);
        work(executor, &inputs).inspect(|_| executor.create())
    }

    /// Plans a frame and records its passes. `plan` returns the draws for the host's own pass.
    pub fn prepare<'a>(
        &mut self,
        queue: &wgpu::Queue,
        (encoder, timer): (&mut wgpu::CommandEncoder, Option<&mut Timer>),
        inputs: &FrameInputs,
        plan: impl FnOnce(&mut Vec<Command>, &wave_render::FrameInputs) -> Result<&'a [Command], Error>,
    ) -> Result<(), Error> {
        let (mut commands, mut draws) =
            (std::mem::take(&mut self.commands), std::mem::take(&mut self.draws));
        commands.clear();
        self.with_inputs(inputs, |executor, inputs| {
            let for_host = plan(&mut commands, inputs)?;
            executor.execute(queue, encoder, timer, &commands);
            draws.resolve(executor, for_host);
            Ok(())
        })?;
        (self.commands, self.draws) = (commands, draws);
        Ok(())
    }
}

fn lock(executor: &Mutex<Executor>) -> MutexGuard<'_, Executor> {
    executor.lock().unwrap_or_else(PoisonError::into_inner)
}
