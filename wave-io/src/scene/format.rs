//! The versions of the scene format, and the physics that each implies.

use super::{Scene, Table};
use crate::Error;
use wave_core::Physics;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    /// The sea and every hull follow physics 1.
    V1 = 1,
    /// The sea and each hull follow physics 2, unless they say `physics = 1`.
    V2 = 2,
}

impl Format {
    /// The key `format`, if the scene has it.
    pub fn read(root: &Table<'_>) -> Result<Option<Self>, Error> {
        match root.get::<u64>("format")? {
            None => Ok(None),
            Some(1) => Ok(Some(Self::V1)),
            Some(2) => Ok(Some(Self::V2)),
            Some(other) => Err(root.refuse("format", format_args!("must be 1 or 2, got {other}"))),
        }
    }

    /// The oldest format that can hold the scene, so that saving a scene keeps its format.
    pub fn of(scene: &Scene) -> Self {
        let hulls = scene.bodies.iter().map(|body| body.hull.desc.physics);
        if hulls.chain([scene.sea.physics]).all(|physics| physics == Physics::V1) {
            Self::V1
        } else {
            Self::V2
        }
    }

    fn default_physics(self) -> Physics {
        match self {
            Self::V1 => Physics::V1,
            Self::V2 => Physics::V2,
        }
    }

    /// The physics of the sea or a hull, whose table may be absent.
    pub fn read_physics(self, table: Option<&Table<'_>>) -> Result<Physics, Error> {
        let Some(table) = table else { return Ok(self.default_physics()) };
        let Some(number) = table.get("physics")? else { return Ok(self.default_physics()) };
        let physics = Physics::from_number(number).map_err(|error| table.blame_core(&error))?;
        if physics > self.default_physics() {
            return Err(table.refuse("physics", format_args!("{physics} needs format = 2")));
        }
        Ok(physics)
    }

    /// The value to write for the key `physics`, unless the format implies it.
    pub fn physics_key(self, physics: Physics) -> Option<u32> {
        (physics != self.default_physics()).then_some(physics.number())
    }
}
