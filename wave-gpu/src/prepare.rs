//! The methods by which each renderer takes a frame.

/// Defines `prepare` with this documentation, `prepare_timed` and `warm_up`. The type must have
/// `prepare_frame`, and the fields `backend` and `planner`.
macro_rules! prepare_methods {
    ($(#[$doc:meta])*) => {
        $(#[$doc])*
        pub fn prepare(
            &mut self,
            queue: &wgpu::Queue,
            encoder: &mut wgpu::CommandEncoder,
            surface: &wave_core::Surface,
            view: &$crate::View,
            look: &wave_core::look::Look,
            host: &$crate::Host,
        ) -> Result<(), Error> {
            self.prepare_timed(queue, (encoder, None), surface, view, look, host)
        }

        /// As [`Self::prepare`], stamping each pass with a timer if there is one.
        pub fn prepare_timed(
            &mut self,
            queue: &wgpu::Queue,
            (encoder, timer): (&mut wgpu::CommandEncoder, Option<&mut Timer>),
            surface: &wave_core::Surface,
            view: &$crate::View,
            look: &wave_core::look::Look,
            host: &$crate::Host,
        ) -> Result<(), Error> {
            self.prepare_frame(queue, encoder, timer, &FrameInputs::new(surface, view, look, host))
        }

        /// Makes every pipeline that frames like this one can need, so that a dive or a first wake
        /// causes no hitch. They must have the same style and reflections, the same kind of site,
        /// and the same kinds of texture.
        ///
        /// **Experimental.**
        pub fn warm_up(&mut self, inputs: &FrameInputs) -> Result<(), Error> {
            self.backend.with_inputs(inputs, |_, inputs| self.planner.warm_up(inputs))
        }
    };
}
pub(crate) use prepare_methods;
