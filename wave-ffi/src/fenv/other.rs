//! A processor whose floating-point environment is not switched.

#[derive(Clone, Copy)]
pub(crate) struct Environment;

impl Environment {
    pub fn current() -> Self {
        Self
    }

    pub(super) fn with_default_modes(self) -> Self {
        self
    }

    pub(super) fn replace(self, _current: Self) {}
}
