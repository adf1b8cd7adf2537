//! The inputs of one frame.

use wave_core::Surface;
use wave_core::look::Look;

use crate::gpu;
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
#[derive(Debug)]
#[non_exhaustive]
pub struct FrameInputs<'a, H = Host<'a>> {
    /// The sea at the frame's time.
    pub surface: &'a Surface<'a>,
    /// The camera.
    pub view: &'a View,
    /// How the water is shaded.
    pub look: &'a Look,
    /// The host's colour, depth, light and objects.
    pub host: &'a H,
}

impl<H> Clone for FrameInputs<'_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H> Copy for FrameInputs<'_, H> {}

impl<'a, H> FrameInputs<'a, H> {
    /// The inputs that every frame needs.
    pub fn new(surface: &'a Surface<'a>, view: &'a View, look: &'a Look, host: &'a H) -> Self {
        Self { surface, view, look, host }
    }
}

impl FrameInputs<'_> {
    pub(crate) fn check(&self, device: &gpu::Device) -> Result<(), Error> {
        check_settings(device, self.view, self.look, self.host)
    }
}

/// Checks the inputs that have public fields. A surface is valid by construction.
pub fn check_settings(
    device: &gpu::Device,
    view: &View,
    look: &Look,
    host: &Host,
) -> Result<(), Error> {
    view.check()?;
    look.check()?;
    host.check(device)
}
