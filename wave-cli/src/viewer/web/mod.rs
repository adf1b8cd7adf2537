//! The viewer and the parity check in a browser. The pages that call them are in `wave-cli/web`.

mod app;
pub mod deferred;
mod gpu;
mod parity;
mod source;
mod viewer;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The page round the canvas. It shows every string as text.
    #[derive(Clone)]
    pub type Page;

    /// Shows what is about to be done and the share that is done, and resolves once that is painted.
    #[wasm_bindgen(method)]
    async fn progress(this: &Page, what: &str, done: f64);

    /// A scene is about to be built.
    #[wasm_bindgen(method)]
    fn opening(this: &Page);

    /// The first picture of a scene is on the screen.
    #[wasm_bindgen(method)]
    fn shown(this: &Page, name: &str);

    /// The user has asked for a preset.
    #[wasm_bindgen(method)]
    fn choose(this: &Page, preset: &str);

    #[wasm_bindgen(method)]
    fn save(this: &Page, name: &str, text: &str);

    /// Saves what the canvas holds now.
    #[wasm_bindgen(method)]
    fn screenshot(this: &Page, name: &str);

    /// Asks whether to open `name`, though that discards unsaved edits.
    #[wasm_bindgen(method)]
    fn confirm(this: &Page, name: &str) -> bool;

    /// Shows these problems and notices, given as JSON, in place of the last.
    #[wasm_bindgen(method, js_name = showMessages)]
    fn show_messages(this: &Page, messages: &str);

    /// Puts text on the clipboard.
    #[wasm_bindgen(method)]
    fn copy(this: &Page, text: &str);

    /// Whether the canvas has lost its WebGL context, of which wgpu is not told.
    #[wasm_bindgen(method, js_name = isContextLost)]
    fn is_context_lost(this: &Page) -> bool;

    /// The GPU has been lost, and the viewer needs a new canvas.
    #[wasm_bindgen(method)]
    fn lost(this: &Page);

    /// The name of the tier that was last chosen in this browser. It is empty for none.
    #[wasm_bindgen(method, getter, js_name = tier)]
    fn kept_tier(this: &Page) -> String;
    #[wasm_bindgen(method, setter, js_name = tier)]
    fn keep_tier(this: &Page, name: &str);

    /// The window's width, in points.
    #[wasm_bindgen(method, getter)]
    fn width(this: &Page) -> f32;

    #[wasm_bindgen(method, getter, js_name = isTouchScreen)]
    fn is_touch_screen(this: &Page) -> bool;

    #[wasm_bindgen(method, getter, js_name = userAgent)]
    fn user_agent(this: &Page) -> String;

    /// Adds a line to the parity page, given as JSON.
    #[wasm_bindgen(method)]
    fn report(this: &Page, row: &str);
}

#[wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

/// An error with its causes, for the page to show.
fn js_error(error: anyhow::Error) -> JsError {
    let advice = match crate::output::io_kind(&error) {
        Some(_) => "\nDrop a scene or a model together with the files that it names.",
        None => "",
    };
    JsError::new(&format!("{error:#}{advice}"))
}
