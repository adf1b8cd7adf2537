//! A floating body.

use crate::error::{Error, Result};
use crate::hull::Hull;
use crate::input::{Input, number};
use crate::output::{array, frozen, object};
use crate::sea::Sea;
use crate::types::{Controls, Number, Rotation, Vector};
use wasm_bindgen::prelude::*;
use wave_core::float::{self, RUDDER, Scratch, Step, THROTTLE};
use wave_core::glam::DQuat;

/// A rigid body that floats. It remembers nothing between steps but its properties, so restoring
/// those replays the same bits.
#[wasm_bindgen]
pub struct Body {
    body: float::Body,
    scratch: Scratch,
}

#[wasm_bindgen]
impl Body {
    /// A body at rest at the origin.
    #[wasm_bindgen(constructor)]
    pub fn new(hull: &Hull) -> Body {
        Self { body: hull.body.clone(), scratch: Scratch::default() }
    }

    /// Advances the body from `time` by `seconds`.
    pub fn step(&mut self, sea: &Sea, time: Number, seconds: Number) -> Result {
        self.body.step(
            &*sea.surface(time, None)?,
            number("seconds", seconds)?,
            &mut self.scratch,
        )?;
        Ok(())
    }

    /// The water's load, for your own physics engine to apply from `time` for `seconds`. Give
    /// `substeps` if the engine splits its step into parts.
    #[wasm_bindgen(unchecked_return_type = "Load")]
    pub fn load(
        &mut self,
        sea: &Sea,
        time: Number,
        seconds: Number,
        substeps: Option<Number>,
    ) -> Result<JsValue> {
        let mut step = Step::new(number("seconds", seconds)?);
        if let Some(substeps) = substeps {
            step.substeps = Input::new("substeps", substeps).count()?;
        }
        let load = self.body.load(&*sea.surface(time, None)?, step, &mut self.scratch)?;
        Ok(object(&[
            ("force", array(&load.force.to_array())),
            ("torque", array(&load.torque.to_array())),
            ("displacedVolume", load.displaced_volume.into()),
            ("wettedArea", load.wetted_area.into()),
        ]))
    }

    /// Where the origin of the hull's frame is.
    #[wasm_bindgen(getter, unchecked_return_type = "Readonly<Vec3>")]
    pub fn position(&self) -> JsValue {
        frozen(&self.body.state.position.to_array())
    }

    #[wasm_bindgen(setter)]
    pub fn set_position(&mut self, value: Vector) -> Result {
        let value = Input::new("position", value).vector()?;
        self.edit(|body| body.state.position = value)
    }

    /// From the hull's frame to the world's, as [x, y, z, w].
    #[wasm_bindgen(getter, unchecked_return_type = "Readonly<Quaternion>")]
    pub fn rotation(&self) -> JsValue {
        frozen(&self.body.state.rotation.to_array())
    }

    #[wasm_bindgen(setter)]
    pub fn set_rotation(&mut self, value: Rotation) -> Result {
        let value = DQuat::from_array(Input::new("rotation", value).tuple("[x, y, z, w]")?);
        self.edit(|body| body.state.rotation = value)
    }

    /// Of the centre of mass, in m/s.
    #[wasm_bindgen(getter, unchecked_return_type = "Readonly<Vec3>")]
    pub fn velocity(&self) -> JsValue {
        frozen(&self.body.state.velocity.to_array())
    }

    #[wasm_bindgen(setter)]
    pub fn set_velocity(&mut self, value: Vector) -> Result {
        let value = Input::new("velocity", value).vector()?;
        self.edit(|body| body.state.velocity = value)
    }

    /// In the world's axes, in rad/s.
    #[wasm_bindgen(getter, js_name = angularVelocity, unchecked_return_type = "Readonly<Vec3>")]
    pub fn angular_velocity(&self) -> JsValue {
        frozen(&self.body.state.angular_velocity.to_array())
    }

    #[wasm_bindgen(setter, js_name = angularVelocity)]
    pub fn set_angular_velocity(&mut self, value: Vector) -> Result {
        let value = Input::new("angularVelocity", value).vector()?;
        self.edit(|body| body.state.angular_velocity = value)
    }

    /// Your own force at the centre of mass, in newtons. It holds until you change it.
    #[wasm_bindgen(getter, unchecked_return_type = "Readonly<Vec3>")]
    pub fn force(&self) -> JsValue {
        frozen(&self.body.input.force.to_array())
    }

    #[wasm_bindgen(setter)]
    pub fn set_force(&mut self, value: Vector) -> Result {
        let value = Input::new("force", value).vector()?;
        self.edit(|body| body.input.force = value)
    }

    /// Your own torque, in N·m.
    #[wasm_bindgen(getter, unchecked_return_type = "Readonly<Vec3>")]
    pub fn torque(&self) -> JsValue {
        frozen(&self.body.input.torque.to_array())
    }

    #[wasm_bindgen(setter)]
    pub fn set_torque(&mut self, value: Vector) -> Result {
        let value = Input::new("torque", value).vector()?;
        self.edit(|body| body.input.torque = value)
    }

    /// Eight inputs from −1 to 1, for propellers and foils.
    #[wasm_bindgen(getter, unchecked_return_type = "readonly number[]")]
    pub fn controls(&self) -> JsValue {
        frozen(&self.body.input.controls)
    }

    #[wasm_bindgen(setter)]
    pub fn set_controls(&mut self, value: Controls) -> Result {
        let value = Input::new("controls", value).tuple("eight numbers")?;
        self.edit(|body| body.input.controls = value)
    }

    /// Control 0, which propellers follow by default: 1 is full ahead.
    #[wasm_bindgen(getter)]
    pub fn throttle(&self) -> f64 {
        self.body.input.controls[THROTTLE]
    }

    #[wasm_bindgen(setter)]
    pub fn set_throttle(&mut self, value: Number) -> Result {
        self.set_control("throttle", THROTTLE, value)
    }

    /// Control 1, which rudders follow by default: 1 is hard to starboard.
    #[wasm_bindgen(getter)]
    pub fn rudder(&self) -> f64 {
        self.body.input.controls[RUDDER]
    }

    #[wasm_bindgen(setter)]
    pub fn set_rudder(&mut self, value: Number) -> Result {
        self.set_control("rudder", RUDDER, value)
    }
}

impl Body {
    /// Makes a change only if the body is still valid afterwards.
    fn edit<E: From<wave_core::Error>>(
        &mut self,
        change: impl FnOnce(&mut float::Body),
    ) -> std::result::Result<(), E> {
        let mut body = self.body.clone();
        change(&mut body);
        body.check()?;
        self.body = body;
        Ok(())
    }

    fn set_control(&mut self, name: &str, index: usize, value: Number) -> Result {
        let value = number(name, value)?;
        self.edit(|body| body.input.controls[index] = value)
            .map_err(|error| Error::named(name, &error))
    }
}
