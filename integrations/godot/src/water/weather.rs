//! What scripts can do to the water, and the messages that keep peers equal.

use super::{TrochoidWater, reported};
use crate::{Result, convert};
use godot::prelude::*;
use std::sync::Arc;
use wave_core::disturbance::{Event, Splash};
use wave_core::{Change, Sea};
use wave_io::{Scene, Value};

impl TrochoidWater {
    fn try_change(&mut self, sea: &AnyDictionary, start: f64, duration: f64) -> Result<Vec<u8>> {
        let mut scene = Scene::default();
        scene.sea = self.built.sea.desc().clone();
        let mut values = Value::parse(&scene.to_toml())?;
        values.merge(Value::table([("sea", convert::table(sea)?)]));
        let change = Change::new(Scene::from_values(&values, "")?.sea, start, duration);
        Arc::make_mut(&mut self.built.sea).apply(&change)?;
        Ok(change.to_bytes())
    }

    /// Prints any error, and returns whether there was none.
    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result) -> bool {
        reported(action(self)).is_some()
    }
}

#[godot_api(secondary)]
impl TrochoidWater {
    /// Blends the sea into another from [param start] on the water's clock, over [param duration] seconds.
    /// [param sea] has the keys of a scene file's [code]sea[/code] that change, as
    /// [method TrochoidSea.to_dictionary] gives them. Returns a message for [method apply_weather] on peers,
    /// which is empty if the change is refused.
    #[func]
    fn change_weather(&mut self, sea: AnyDictionary, start: f64, duration: f64) -> PackedByteArray {
        reported(self.try_change(&sea, start, duration)).unwrap_or_default().into()
    }

    /// Takes a message of [method change_weather]. They may arrive late, twice or in any order.
    #[func]
    fn apply_weather(&mut self, message: PackedByteArray) -> bool {
        self.attempt(|water| {
            Ok(Arc::make_mut(&mut water.built.sea)
                .apply(&Change::from_bytes(message.as_slice())?)?)
        })
    }

    /// Makes a splash now, whose radius is about 0.1 m for a stone and 0.7 m for a cannonball. Returns a
    /// message for [method apply_disturbance] on peers.
    #[func]
    fn splash(&mut self, point: Vector3, radius: f64) -> PackedByteArray {
        let event = Event::from(Splash::new(convert::horizontal(point), self.world.time(), radius));
        let is_added = self.attempt(|water| Ok(water.world.disturbances_mut().add(event)?));
        if is_added { event.to_bytes().into() } else { PackedByteArray::new() }
    }

    /// Takes a message of [method splash] or of [signal disturbed].
    #[func]
    fn apply_disturbance(&mut self, message: PackedByteArray) -> bool {
        self.attempt(|water| {
            Ok(water.world.disturbances_mut().add(Event::from_bytes(message.as_slice())?)?)
        })
    }

    /// The sea and its weather, for [method load_sea] on a peer that joins late. It leaves out the site.
    #[func]
    fn save_sea(&self) -> PackedByteArray {
        let sea = &self.built.sea;
        let bytes =
            if sea.site().is_some() { sea.to_bytes_without_site() } else { Ok(sea.to_bytes()) };
        reported(bytes.map_err(Into::into)).unwrap_or_default().into()
    }

    /// Replaces the sea by one that was saved on the same site.
    #[func]
    fn load_sea(&mut self, bytes: PackedByteArray) -> bool {
        self.attempt(|water| {
            water.built.sea =
                Sea::from_bytes_with_site_of(bytes.as_slice(), &water.built.sea)?.into();
            Ok(())
        })
    }

    /// A hash of the sea, its weather and its site. Peers that have the same have the same waves, to the bit.
    #[func]
    fn get_hash(&self) -> i64 {
        self.built.sea.hash() as i64
    }
}
