//! Runs egui and draws it over the scene.

use super::swipe::SwipeFilter;
use egui_wgpu::{Renderer, ScreenDescriptor};
use winit::event::WindowEvent;
use winit::window::Window;

pub struct Overlay {
    state: egui_winit::State,
    egui_renderer: Renderer,
    shapes: Vec<egui::ClippedPrimitive>,
    pixels_per_point: f32,
    /// Textures to free once the last frame has been painted.
    to_free: Vec<egui::TextureId>,
    swipes: SwipeFilter,
    /// In a browser, text that the page has yet to put on the clipboard.
    pub copied: Option<String>,
}

/// On a Mac no release is reported for a key that is pressed with Cmd, so it would stay down and
/// move the camera.
fn with_release(event: egui::Event) -> [Option<egui::Event>; 2] {
    let mut release = None;
    if let egui::Event::Key { key, physical_key, pressed: true, modifiers, .. } = event
        && modifiers.mac_cmd
    {
        release =
            Some(egui::Event::Key { key, physical_key, pressed: false, repeat: false, modifiers });
    }
    [Some(event), release]
}

impl Overlay {
    pub fn new(window: &Window, device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let context = egui::Context::default();
        super::panel::set_style(&context);
        if super::IN_BROWSER {
            context.options_mut(|options| {
                // The browser zooms on the same keys.
                options.zoom_with_keyboard = false;
                // A finger that rests before it moves must still drag, and not be a long press.
                options.input_options.max_click_duration = f64::INFINITY;
            });
        }
        let scale = window.scale_factor() as f32;
        let side = device.limits().max_texture_dimension_2d as usize;
        let id = egui::ViewportId::ROOT;
        Self {
            state: egui_winit::State::new(context, id, window, Some(scale), None, Some(side)),
            egui_renderer: Renderer::new(device, format, Default::default()),
            shapes: Vec::new(),
            pixels_per_point: scale,
            to_free: Vec::new(),
            swipes: SwipeFilter::default(),
            copied: None,
        }
    }

    /// Tells egui the browser's platform, so that shortcuts use Cmd on a Mac.
    #[cfg(target_arch = "wasm32")]
    pub fn set_user_agent(&self, agent: &str) {
        self.state.egui_ctx().set_os(egui::os::OperatingSystem::from_user_agent(agent));
    }

    /// Types text from the browser's clipboard, which only the page can read.
    #[cfg(target_arch = "wasm32")]
    pub fn paste(&mut self, text: String) {
        self.state.egui_input_mut().events.push(egui::Event::Paste(text));
    }

    pub fn handle_event(&mut self, window: &Window, event: &WindowEvent) {
        // Whether egui consumed the event does not matter: the camera's input goes through it too.
        let _ = self.state.on_window_event(window, event);
    }

    /// Gives `build` the input since the last call, and keeps what it lays out. `page` is the part of
    /// the panel that scrolls.
    pub fn run(
        &mut self,
        window: &Window,
        renderer: &wave_scene::Renderer,
        page: egui::Rect,
        build: impl FnMut(&mut egui::Ui),
    ) {
        let mut input = self.state.take_egui_input(window);
        let events = self.swipes.apply(input.events, page);
        input.events = events.into_iter().flat_map(with_release).flatten().collect();
        let mut output = self.state.egui_ctx().run_ui(input, build);
        if super::IN_BROWSER {
            for command in output.platform_output.commands.drain(..) {
                if let egui::OutputCommand::CopyText(text) = command {
                    self.copied = Some(text);
                }
            }
        }
        self.state.handle_platform_output(window, output.platform_output);
        self.to_free.drain(..).for_each(|id| self.egui_renderer.free_texture(&id));
        self.to_free.extend(output.textures_delta.free.drain());
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas {
                self.egui_renderer.update_texture(renderer.device(), renderer.queue(), id, &delta);
            }
        }
        self.pixels_per_point = output.pixels_per_point;
        self.shapes = self.state.egui_ctx().tessellate(output.shapes, output.pixels_per_point);
    }

    pub fn paint(&mut self, renderer: &wave_scene::Renderer, target: &wgpu::TextureView) {
        let (device, queue) = (renderer.device(), renderer.queue());
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let screen = ScreenDescriptor { size_in_pixels, pixels_per_point: self.pixels_per_point };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads =
            self.egui_renderer.update_buffers(device, queue, &mut encoder, &self.shapes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("panel"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.egui_renderer.render(&mut pass.forget_lifetime(), &self.shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
