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

    /// The first picture of a scene is on the screen.
    #[wasm_bindgen(method)]
    fn shown(this: &Page);

    /// The user has asked for a preset.
    #[wasm_bindgen(method)]
    fn choose(this: &Page, preset: &str);

    #[wasm_bindgen(method)]
    fn save(this: &Page, name: &str, text: &str);

    /// Saves what the canvas holds now.
    #[wasm_bindgen(method)]
    fn screenshot(this: &Page, name: &str);

    /// Shows a fatal error.
    #[wasm_bindgen(method)]
    fn fail(this: &Page, why: &str);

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
        Some(_) => "\nIn a browser, a scene cannot name other files.",
        None => "",
    };
    JsError::new(&format!("{error:#}{advice}"))
}
