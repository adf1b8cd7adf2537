//! Another Rust library in the same program, with its own copy of the standard library.

/// Returns 1 after catching a panic.
#[unsafe(no_mangle)]
pub extern "C" fn other_library_unwinds() -> i32 {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err().into()
}
