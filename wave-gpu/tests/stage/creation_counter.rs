//! Counts texture and pipeline creations in wgpu's log.

use std::cell::Cell;

thread_local!(static CREATED: Cell<Option<usize>> = const { Cell::new(None) });

struct Counter;

impl log::Log for Counter {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        CREATED.get().is_some() && metadata.target().starts_with("wgpu_core::device")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let message = record.args().to_string();
            let created = ["create_texture(", "create_render_pipeline", "create_compute_pipeline"];
            let is_created = created.iter().any(|call| message.contains(call));
            CREATED.set(CREATED.get().map(|count| count + usize::from(is_created)));
        }
    }

    fn flush(&self) {}
}

/// How many `work` creates on this thread.
pub fn count_created(work: impl FnOnce()) -> usize {
    // An earlier call may have set it.
    log::set_logger(&Counter).ok();
    log::set_max_level(log::LevelFilter::Trace);
    CREATED.set(Some(0));
    work();
    log::set_max_level(log::LevelFilter::Off);
    CREATED.take().unwrap()
}
