//! The thread's floating-point environment: rounding mode, flush-to-zero, exception masks and flags.
//!
//! Rust code assumes the default environment, and a host may have set any other. So each call
//! switches to the default and back, and a callback into the host switches the other way.

#[cfg(any(
    target_arch = "aarch64",
    all(target_arch = "arm", any(target_abi = "eabihf", target_os = "android"))
))]
#[path = "arm.rs"]
mod registers;

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[path = "x86.rs"]
mod registers;

/// Other processors' environments are left alone, as the header says.
#[cfg(not(any(
    target_arch = "x86",
    target_arch = "x86_64",
    target_arch = "aarch64",
    all(target_arch = "arm", any(target_abi = "eabihf", target_os = "android"))
)))]
#[path = "other.rs"]
mod registers;

pub(crate) use registers::Environment;

impl Environment {
    /// Runs `body` in the default environment, and then restores the present one, flags too.
    #[inline]
    pub fn with_default<T>(body: &mut dyn FnMut() -> T) -> T {
        let outer = Self::current();
        outer.with_default_modes().run(outer, body)
    }

    /// Runs a host's callback in this environment, which was the host's when it called us.
    pub fn call_back(self, callback: &mut dyn FnMut()) {
        self.run(Self::current(), callback);
    }

    /// `outer` is the current environment. `body` must not unwind.
    #[inline]
    fn run<T>(self, outer: Self, mut body: &mut dyn FnMut() -> T) -> T {
        // The compiler takes arithmetic to be pure, and would move it across the switches. It cannot
        // see what a pointer from a volatile read calls, so all of `body` stays between them.
        // SAFETY: it reads a live local, which is not used again.
        let body = unsafe { (&raw mut body).read_volatile() };
        self.replace(outer);
        let result = body();
        outer.replace(Self::current());
        result
    }
}
