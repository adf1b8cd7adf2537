//! The inputs of one frame.

use wave_core::Surface;
use wave_core::look::Look;

use crate::{Error, Host, View};

/// Everything that one view of one frame is drawn from.
///
/// Build it once with [`FrameInputs::new`], and pass it to `prepare_frame` of [`Materials`],
/// [`WaterRenderer`] and [`Whitewater`] in turn.
///
/// **Experimental.** Further inputs will arrive as fields that `new` gives defaults for.
///
/// [`Materials`]: crate::Materials
/// [`WaterRenderer`]: crate::WaterRenderer
/// [`Whitewater`]: crate::Whitewater
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FrameInputs<'a> {
    /// The sea at the frame's time.
    pub surface: &'a Surface<'a>,
    /// The camera.
    pub view: &'a View,
    /// How the water is shaded.
    pub look: &'a Look,
    /// The host's colour, depth, light and objects.
    pub host: &'a Host<'a>,
}

impl<'a> FrameInputs<'a> {
    /// The inputs that every frame needs.
    pub fn new(
        surface: &'a Surface<'a>,
        view: &'a View,
        look: &'a Look,
        host: &'a Host<'a>,
    ) -> Self {
        Self { surface, view, look, host }
    }

    pub(crate) fn check(&self, device: &wgpu::Device) -> Result<(), Error> {
        check_settings(device, self.view, self.look, self.host)
    }
}

/// Checks the inputs that have public fields. A surface is valid by construction.
pub fn check_settings(
    device: &wgpu::Device,
    view: &View,
    look: &Look,
    host: &Host,
) -> Result<(), Error> {
    view.check()?;
    look.check()?;
    host.check(device)
}
