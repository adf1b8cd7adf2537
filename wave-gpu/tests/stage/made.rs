//! Counts the textures and pipelines that wgpu says it makes.

use std::cell::Cell;

thread_local!(static MADE: Cell<Option<usize>> = const { Cell::new(None) });

struct Counter;

impl log::Log for Counter {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        MADE.get().is_some() && metadata.target().starts_with("wgpu_core::device")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let message = record.args().to_string();
            let made = ["create_texture(", "create_render_pipeline", "create_compute_pipeline"];
            let is_made = made.iter().any(|call| message.contains(call));
            MADE.set(MADE.get().map(|count| count + usize::from(is_made)));
        }
    }

    fn flush(&self) {}
}

/// How many `work` makes on this thread.
pub fn count_made(work: impl FnOnce()) -> usize {
    // An earlier call may have set it.
    log::set_logger(&Counter).ok();
    log::set_max_level(log::LevelFilter::Trace);
    MADE.set(Some(0));
    work();
    log::set_max_level(log::LevelFilter::Off);
    MADE.take().unwrap()
}
