//! A sea: making it, changing its weather, and saving it.

use crate::describe;
use crate::error::Result;
use crate::input::{Input, number};
use crate::output::object;
use crate::types::{Bytes, Number, SeaDesc, Weather};
use wasm_bindgen::prelude::*;
use wave_core::Change;

/// A water surface for all time. It is a function of place and time, and is never stepped.
///
/// Units are metres, seconds and kilograms, and angles are in degrees. Y is up, so a point on the
/// water is [x, z].
#[wasm_bindgen]
pub struct Sea(pub(crate) wave_core::Sea);

#[wasm_bindgen]
impl Sea {
    /// Checks a description, draws its waves, and bakes its site if it has one.
    #[wasm_bindgen(constructor)]
    pub fn new(desc: SeaDesc) -> Result<Sea> {
        let (desc, site) = Input::new("the sea", desc).argument(|fields| {
            let mut desc = describe::weather(fields)?;
            desc.physics = describe::physics(fields)?.unwrap_or(desc.physics);
            Ok((desc, fields.optional("site", |site| site.object(describe::site))?))
        })?;
        let sea = wave_core::Sea::new(&desc)?;
        Ok(Self(match site {
            Some(site) => sea.with_site(&site, &mut |_| ())?,
            None => sea,
        }))
    }

    /// Loads a sea that was saved from any language, with its weather and site.
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: Bytes) -> Result<Sea> {
        Ok(Self(wave_core::Sea::from_bytes(&Input::new("bytes", bytes).bytes()?)?))
    }

    /// The sea with its weather and site, as bytes that load to the same bits on any platform.
    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// As `toBytes`, but they name the site by its hash in place of holding it.
    #[wasm_bindgen(js_name = toBytesWithoutSite)]
    pub fn to_bytes_without_site(&self) -> Result<Vec<u8>> {
        Ok(self.0.to_bytes_without_site()?)
    }

    /// Loads such bytes. The new sea shares the site of `other`, which must be the one that they name.
    #[wasm_bindgen(js_name = fromBytesWithSiteOf)]
    pub fn from_bytes_with_site_of(bytes: Bytes, other: &Sea) -> Result<Sea> {
        let bytes = Input::new("bytes", bytes).bytes()?;
        Ok(Self(wave_core::Sea::from_bytes_with_site_of(&bytes, &other.0)?))
    }

    /// Says which waves of its last weather are too high for the depth or for their period.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.0.desc().warnings().iter().map(ToString::to_string).collect()
    }

    /// Peers whose hashes agree get the same bits.
    #[wasm_bindgen(getter)]
    pub fn hash(&self) -> u64 {
        self.0.hash()
    }

    /// The version of the physical model.
    #[wasm_bindgen(getter)]
    pub fn physics(&self) -> u32 {
        self.0.physics().number()
    }

    /// Height of still water.
    #[wasm_bindgen(getter)]
    pub fn level(&self) -> f64 {
        self.0.level()
    }

    /// Blends into other weather from `start`, over `duration`. The target's level and depth must
    /// be the sea's own.
    pub fn change(&mut self, target: Weather, start: Number, duration: Number) -> Result {
        let target = Input::new("target", target).argument(describe::weather)?;
        let change = Change::new(target, number("start", start)?, number("duration", duration)?);
        Ok(self.0.apply(&change)?)
    }

    /// Drops the weather before a time, to keep a long game's sea small. The hash changes.
    #[wasm_bindgen(js_name = forgetBefore)]
    pub fn forget_before(&mut self, time: Number) -> Result {
        Ok(self.0.forget_before(number("time", time)?)?)
    }

    /// The sea state at a time, in a few figures.
    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn summary(&self, time: Number) -> Result<JsValue> {
        let summary = self.0.at(number("time", time)?)?.summary();
        Ok(object(&[
            ("waves", summary.waves.into()),
            ("significantHeight", summary.significant_height.into()),
            ("peakPeriod", summary.peak_period.into()),
            ("amplitudeSum", summary.amplitude_sum.into()),
            ("horizontalSum", summary.horizontal_sum.into()),
            ("heightError", summary.height_error.into()),
        ]))
    }
}
