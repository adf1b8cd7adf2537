//! Looks
//!
//! EXPERIMENTAL, as is all of this header. A look says how water is shaded. Its keys are those under
//! [look] in a scene file, joined by dots: "near_range", "foam.amount", "detail.layer.1.tile". Lengths
//! are in m whatever the axes, and colours are sRGB from 0 to 1. A refused value changes nothing.
//!
//! "water" and the keys of both styles may follow a lake's or a river's number from 0, as in "lake.0.water" or
//! "river.1.realistic.clarity". That basin then has a copy of both styles, which no longer follows the look's.

use crate::memory::{Out, at_most, create, need, read_slice, text, write_output};
use crate::status::{Failure, Result, guard, wave_status};
use std::ffi::c_char;
use std::sync::Arc;
use wave_core::look::{Colour, ContactSource, DetailKind, Green, GreyImage, Look, NormalMap};
use wave_core::look::{Finish, WaterKind};
use wave_core::look::{Reflections, Settings, Stop, Style};
use wave_core::{limits::BASINS, site::Basin};

/// How water is shaded. Any number of renderers may share one.
#[derive(Default)]
pub struct wave_look {
    pub(crate) look: Look,
    pub(crate) images: Images,
}

#[derive(Default)]
pub(crate) struct Images {
    /// In the order of `IMAGES`.
    pub grey: [Option<Arc<GreyImage>>; IMAGES.len()],
    /// In the order of `NORMAL_MAPS`.
    pub normal_maps: [Option<Arc<NormalMap>>; NORMAL_MAPS.len()],
}

const NORMAL_MAPS: [&str; 2] = ["detail.layer.1.normal", "detail.layer.2.normal"];

pub(crate) const IMAGES: [&str; 5] = [
    "foam.image",
    "detail.layer.1.image",
    "detail.layer.2.image",
    "effects.caustics_image",
    "effects.falls_image",
];

/// One stop of a gloss ramp.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_gloss_stop {
    /// The Fresnel term: 0 looking straight in, and 1 along the water.
    pub at: f32,
    /// Its colour.
    pub colour: [f32; 3],
    /// From 0 to 1.
    pub opacity: f32,
}

/// Makes the default look, a realistic ocean.
#[unsafe(no_mangle)]
pub extern "C" fn wave_look_create(look: Out<*mut wave_look>) -> wave_status {
    guard(|| create(look, "look", || Ok(wave_look::default())))
}

/// Makes the look of a preset, such as "island", or else of the scene file at this path, with its
/// images. The scene's tier is not part of it. A library that was built with TROCHOID_SCENES off does
/// not have this function.
#[cfg(feature = "scenes")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_look_open(
    name: *const c_char,
    look: Out<*mut wave_look>,
) -> wave_status {
    let open = || {
        // SAFETY: the caller passes a string.
        let scene = wave_io::Scene::open(unsafe { text(name, "name")? })?;
        let wave_io::picture::Images { foam, layers: [first, second], caustics, falls, .. } =
            &scene.images;
        let mut look = wave_look { look: scene.look.clone(), ..Default::default() };
        for (image, path) in look.images.grey.iter_mut().zip([foam, first, second, caustics, falls])
        {
            let read =
                |path| wave_io::picture::grey(path).map_err(|error| scene.locate(path, error));
            *image = path.as_deref().map(read).transpose()?.map(Arc::new);
        }
        for (map, path) in look.images.normal_maps.iter_mut().zip(&scene.images.normals) {
            let read = |path| {
                wave_io::picture::normal_map(path).map_err(|error| scene.locate(path, error))
            };
            *map = path.as_deref().map(read).transpose()?.map(Arc::new);
        }
        Ok(look)
    };
    guard(|| create(look, "look", open))
}

/// Destroys a look.
#[unsafe(no_mangle)]
pub extern "C" fn wave_look_destroy(look: Option<Box<wave_look>>) {
    drop(look);
}

/// Sets a number, such as "realistic.clarity". It allocates nothing, so it suits animation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_look_set_number(
    look: Option<&mut wave_look>,
    key: *const c_char,
    number: f64,
) -> wave_status {
    // SAFETY: the caller passes a string.
    guard(|| need(look, "look")?.set(unsafe { text(key, "key")? }, number as f32, find_number))
}

/// Reads a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_look_number(
    look: Option<&wave_look>,
    key: *const c_char,
    number: Out<f64>,
) -> wave_status {
    let read = || {
        // SAFETY: the caller passes a string.
        let key = unsafe { text(key, "key")? };
        Ok((*find_number(&mut need(look, "look")?.look.clone(), key)?).into())
    };
    guard(|| write_output(number, "number", read))
}

/// Sets a colour, such as "cartoon.near".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_look_set_colour(
    look: Option<&mut wave_look>,
    key: *const c_char,
    red: f64,
    green: f64,
    blue: f64,
) -> wave_status {
    guard(|| {
        let colour = [red, green, blue].map(|channel| channel as f32);
        // SAFETY: the caller passes a string.
        need(look, "look")?.set(unsafe { text(key, "key")? }, colour, find_colour)
    })
}

/// Sets "style", "reflections", "foam.contact_source", "detail.kind", "cartoon.finish" or a layer's "green" to
/// one of its names, or "cartoon.lit" to "true" or "false". "water" sets the colours and the clarity of both
/// styles to those of "ocean", "tropical", "coastal", "peat" or "muddy" water.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_look_set_choice(
    look: Option<&mut wave_look>,
    key: *const c_char,
    name: *const c_char,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller passes strings.
        let (key, name) = unsafe { (text(key, "key")?, text(name, "name")?) };
        let look = &mut need(look, "look")?.look;
        match key {
            "style" => look.style = named(key, name, Style::ALL)?,
            "reflections" => look.reflections = named(key, name, Reflections::ALL)?,
            "detail.kind" => look.detail.kind = named(key, name, DetailKind::ALL)?,
            "detail.layer.1.green" => look.detail.layers[0].green = named(key, name, Green::ALL)?,
            "detail.layer.2.green" => look.detail.layers[1].green = named(key, name, Green::ALL)?,
            "foam.contact_source" => {
                look.foam.contact_source = named(key, name, ContactSource::ALL)?
            }
            _ => match split_basin(key) {
                (basin, "water") => {
                    let (kind, (real, toon)) =
                        (named(key, name, WaterKind::ALL)?, look.styles_of_mut(basin));
                    kind.apply(real, toon);
                }
                (basin, "cartoon.finish") => {
                    look.styles_of_mut(basin).1.finish = named(key, name, Finish::ALL)?
                }
                (basin, "cartoon.lit") => {
                    look.styles_of_mut(basin).1.lit =
                        named(key, name, &[("true", true), ("false", false)])?
                }
                _ => return Err(unknown(key, "choice")),
            },
        }
        Ok(())
    })
}

/// Sets "patch", the only rectangle in which water is drawn, from four numbers as a scene file has them.
/// NULL makes the water endless again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_look_set_patch(
    look: Option<&mut wave_look>,
    patch: *const f64,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller passes four numbers or none.
        let patch = unsafe { read_slice(patch, if patch.is_null() { 0 } else { 4 }, "patch")? };
        need(look, "look")?.set("patch", patch.try_into().ok(), |look, _| Ok(&mut look.patch))
    })
}

/// Sets "cartoon.gloss" or "realistic.gloss" from up to 256 stops, in rising order. The cartoon needs at
/// least one. With none, realistic water reflects as Fresnel's equations say.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_look_set_gloss(
    look: Option<&mut wave_look>,
    key: *const c_char,
    stops: *const wave_gloss_stop,
    count: usize,
) -> wave_status {
    guard(|| {
        at_most(count, 256, "stops")?;
        // SAFETY: the caller passes so many stops.
        let stops = unsafe { read_slice(stops, count, "stops")? };
        let stops =
            stops.iter().map(|stop| Stop::new(stop.at, stop.colour, stop.opacity)).collect();
        // SAFETY: the caller passes a string.
        need(look, "look")?.set(unsafe { text(key, "key")? }, stops, |look, key| match key {
            "cartoon.gloss" => Ok(&mut look.cartoon.gloss),
            "realistic.gloss" => Ok(&mut look.realistic.gloss),
            _ => Err(unknown(key, "gloss ramp")),
        })
    })
}

/// Sets a tiling grey image from its rows, up to 8,192 pixels a side, or with a width of 0 clears it. The
/// keys are "foam.image", "detail.layer.1.image", "detail.layer.2.image", "effects.caustics_image" and
/// "effects.falls_image".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_look_set_image(
    look: Option<&mut wave_look>,
    key: *const c_char,
    width: u32,
    height: u32,
    values: *const u16,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller passes a string.
        let (look, key) = (need(look, "look")?, unsafe { text(key, "key")? });
        let slot =
            IMAGES.iter().position(|name| *name == key).ok_or_else(|| unknown(key, "image"))?;
        at_most(width.max(height) as usize, 8192, "an image's pixels a side")?;
        // SAFETY: the caller passes a value for each pixel.
        let values = unsafe { read_slice(values, (width * height) as usize, "values")? };
        let image = (width > 0).then(|| GreyImage::new([width, height], values.to_vec()));
        look.images.grey[slot] = image.transpose()?.map(Arc::new);
        Ok(())
    })
}

/// Sets "detail.layer.1.normal" or "detail.layer.2.normal", or with a width of 0 clears it. `red_green`
/// has two values for each pixel, row by row, from -1 at 0 to 1 at 65,535. A side is up to 8,192 pixels.
/// The map gives the layer's slopes, in place of its height map's, once "detail.kind" is "maps".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_look_set_normal_map(
    look: Option<&mut wave_look>,
    key: *const c_char,
    width: u32,
    height: u32,
    red_green: *const u16,
) -> wave_status {
    guard(|| {
        // SAFETY: the caller passes a string.
        let (look, key) = (need(look, "look")?, unsafe { text(key, "key")? });
        let slot = NORMAL_MAPS.iter().position(|name| *name == key);
        let slot = slot.ok_or_else(|| unknown(key, "normal map"))?;
        at_most(width.max(height) as usize, 8192, "an image's pixels a side")?;
        // SAFETY: the caller passes two values for each pixel.
        let values = unsafe { read_slice(red_green, 2 * (width * height) as usize, "red_green")? };
        let map =
            (width > 0).then(|| NormalMap::new([width, height], values.as_chunks().0.to_vec()));
        look.images.normal_maps[slot] = map.transpose()?.map(Arc::new);
        Ok(())
    })
}

impl wave_look {
    /// Puts a value in the field that `find` gives for the key, and takes it back if it is refused.
    fn set<T>(
        &mut self,
        key: &str,
        value: T,
        find: for<'a> fn(&'a mut Look, &str) -> Result<&'a mut T>,
    ) -> Result {
        let basins = self.look.basins.len();
        let outcome = find(&mut self.look, key)
            .map(|field| std::mem::replace(field, value))
            .and_then(|old| {
                let outcome = self.look.check();
                if outcome.is_err() {
                    *find(&mut self.look, key)? = old;
                }
                Ok(outcome?)
            });
        if outcome.is_err() {
            self.look.basins.truncate(basins);
        }
        outcome
    }
}

/// The lake or river that a key begins with, or else the sea; and the rest of the key.
fn split_basin(key: &str) -> (Basin, &str) {
    let split = || {
        let (kind, rest) = key.split_once('.')?;
        let (number, rest) = rest.split_once('.')?;
        let number = number.parse().ok().filter(|&number| number < BASINS)?;
        match kind {
            "lake" => Some((Basin::Lake(number), rest)),
            "river" => Some((Basin::River(number), rest)),
            _ => None,
        }
    };
    split().unwrap_or((Basin::Sea, key))
}

/// Calls a function on the table that a key lies in, with the key's last part.
macro_rules! in_table {
    ($look:ident, $key:ident, $find:ident) => {{
        let (basin, rest) = split_basin($key);
        let (table, name) = rest.rsplit_once('.').unwrap_or(("", rest));
        match table {
            "realistic" => $find($look.styles_of_mut(basin).0, name),
            "cartoon" => $find($look.styles_of_mut(basin).1, name),
            _ if basin != Basin::Sea => None,
            "" => $find($look, name),
            "foam" => $find(&mut $look.foam, name),
            "shore" => $find(&mut $look.shore, name),
            "wakes" => $find(&mut $look.wakes, name),
            "underwater" => $find(&mut $look.underwater, name),
            "effects" => $find(&mut $look.effects, name),
            "detail" => $find(&mut $look.detail, name),
            "detail.layer.1" => $find(&mut $look.detail.layers[0], name),
            "detail.layer.2" => $find(&mut $look.detail.layers[1], name),
            _ => None,
        }
    }};
}

fn find_number<'a>(look: &'a mut Look, key: &str) -> Result<&'a mut f32> {
    fn find<'a>(table: &'a mut impl Settings, name: &str) -> Option<&'a mut f32> {
        table.numbers().find(|setting| setting.name == name).map(|setting| setting.value)
    }
    in_table!(look, key, find).ok_or_else(|| unknown(key, "number"))
}

fn find_colour<'a>(look: &'a mut Look, key: &str) -> Result<&'a mut Colour> {
    fn find<'a>(table: &'a mut impl Settings, name: &str) -> Option<&'a mut Colour> {
        table.colours().find(|colour| colour.0 == name).map(|colour| colour.1)
    }
    in_table!(look, key, find).ok_or_else(|| unknown(key, "colour"))
}

fn named<T: Copy>(key: &str, name: &str, choices: &[(&str, T)]) -> Result<T> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|choice| choice.0)).join(", ");
        Failure::value(format_args!("{key} must be one of {names}, got {name:?}"))
    })
}

fn unknown(key: &str, kind: &str) -> Failure {
    Failure::value(format_args!(
        "key must name one of a look's {kind}s, after its table, as in \"foam.amount\"; got {key:?}"
    ))
}
