//! One end of a change of weather.

use crate::waves::set::WaveSet;
use crate::{Error, Physics, SeaDesc};
use alloc::boxed::Box;
use alloc::sync::Arc;
use glam::DVec4;

/// A description with the waves that it gives.
#[derive(Debug)]
pub(crate) struct SeaState {
    pub desc: SeaDesc,
    pub set: WaveSet,
    /// Under physics 1, the keys of its waves in the schedule's index.
    pub keys: Box<[u32]>,
}

impl SeaState {
    pub fn new(desc: &SeaDesc) -> Result<Arc<Self>, Error> {
        desc.tide.check()?;
        let set = WaveSet::of(desc)?;
        let keys = if desc.physics == Physics::V1 { super::v1::keys(&set) } else { Box::default() };
        Ok(Arc::new(Self { desc: desc.clone(), set, keys }))
    }

    /// The current and then the mean wind, each along X and Z, in m/s.
    pub fn flow(&self) -> DVec4 {
        (self.desc.current, self.set.wind).into()
    }
}
