//! MTL material libraries. No fault in one is an error, since a hull needs none of it.

use super::statements::{Statement, statements};
use crate::error::quote;
use crate::limits::MESH_BYTES;
use crate::mesh::contents::{Appearance, Contents};
use crate::mesh::linked::LinkedFiles;
use crate::mesh::texture::{Location, TextureSource};
use crate::{Error, input};
use glam::DVec2;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use wave_core::model::Alpha;

/// The options that may precede a texture's name, and how many arguments each takes at most.
const TEXTURE_OPTIONS: [(&str, usize); 14] = [
    ("-blendu", 1),
    ("-blendv", 1),
    ("-bm", 1),
    ("-boost", 1),
    ("-cc", 1),
    ("-clamp", 1),
    ("-colorspace", 1),
    ("-imfchan", 1),
    ("-mm", 2),
    ("-o", 3),
    ("-s", 3),
    ("-t", 3),
    ("-texres", 1),
    ("-type", 1),
];

/// What a library says of one material.
#[derive(Default)]
pub(super) struct Material {
    /// `Kd`.
    colour: Option<[f32; 3]>,
    /// `d`, which is 1 when opaque.
    dissolve: Option<f64>,
    /// `Tr`, which is 0 when opaque.
    transparency: Option<f64>,
    /// `map_Kd`.
    map: Option<TextureMap>,
}

struct TextureMap {
    texture: usize,
    offset: DVec2,
    scale: DVec2,
}

impl Material {
    pub fn appearance(&self) -> Appearance {
        let mut appearance = Appearance { untextured_colour: self.colour, ..Appearance::default() };
        appearance.texture = self.map.as_ref().map(|map| map.texture);
        // Exporters disagree on which way `Tr` runs, so `d` comes first. An opacity of 0 is that
        // same disagreement, and not an invisible material.
        let opacity = self.dissolve.or(self.transparency.map(|transparency| 1.0 - transparency));
        if let Some(opacity) = opacity.filter(|&opacity| opacity > 0.0 && opacity < 1.0) {
            appearance.material.alpha = Alpha::Blend { opacity: opacity as f32 };
        }
        appearance
    }

    /// Applies the texture's scale and offset to a `vt`.
    pub fn transform_uv(&self, uv: DVec2) -> DVec2 {
        self.map.as_ref().map_or(uv, |map| map.offset + map.scale * uv)
    }
}

/// The materials of every library that an OBJ file has named so far.
#[derive(Default)]
pub(super) struct Libraries {
    pub materials: Vec<Material>,
    by_name: HashMap<String, usize>,
    files: LinkedFiles,
    loaded: HashSet<PathBuf>,
    total_bytes: u64,
    textures: HashMap<PathBuf, usize>,
}

impl Libraries {
    /// The index of the latest material of this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// Loads what follows `mtllib`: one name, which may hold spaces, or else a list of names.
    pub fn load(&mut self, names: &str, folder: &Path, contents: &mut Contents) {
        let mut find = |name: &str| self.files.find(&[folder], name.trim_matches('"'));
        let paths = match find(names) {
            Some(path) => vec![path],
            None => names.split_whitespace().filter_map(find).collect(),
        };
        if paths.is_empty() && !names.is_empty() {
            let warning = format!("material library {} is not found", quote(names));
            contents.drawing_warnings.add(warning);
        }
        for path in paths {
            if self.loaded.insert(path.clone())
                && let Err(cause) = self.load_file(&path, folder, contents)
            {
                contents.drawing_warnings.add(cause.in_file(&path));
            }
        }
    }

    fn load_file(
        &mut self,
        path: &Path,
        folder: &Path,
        contents: &mut Contents,
    ) -> Result<(), Error> {
        self.total_bytes += crate::file_system::open(path).map_or(0, |(_, bytes)| bytes);
        input::check_size(self.total_bytes, MESH_BYTES)?;
        let folders = [folder, path.parent().unwrap_or(folder)];
        input::parse_file(path, MESH_BYTES, |text| {
            for statement in statements(text).skip_while(|first| first.keyword() != "newmtl") {
                if let Err(fault) = self.apply(&statement, &folders, contents) {
                    contents.drawing_warnings.add(fault.in_file(path));
                }
            }
            Ok(())
        })
    }

    fn apply(
        &mut self,
        statement: &Statement<'_>,
        folders: &[&Path],
        contents: &mut Contents,
    ) -> Result<(), Error> {
        let opacity = || {
            let number = statement.arguments().find(|&word| word != "-halo");
            let rule = "an opacity must be one number, with a decimal point";
            number.and_then(|word| word.parse().ok()).ok_or_else(|| statement.error(rule))
        };
        let last = self.materials.len().saturating_sub(1);
        match &*statement.keyword() {
            "newmtl" => {
                self.by_name.insert(statement.rest().to_owned(), self.materials.len());
                self.materials.push(Material::default());
            }
            "kd" => self.materials[last].colour = Some(colour(statement)?),
            "d" => self.materials[last].dissolve = Some(opacity()?),
            "tr" => self.materials[last].transparency = Some(opacity()?),
            "map_kd" => self.materials[last].map = self.map(statement.rest(), folders, contents),
            _ => {}
        }
        Ok(())
    }

    /// Reads a texture's options and then its name, which may hold spaces.
    fn map(
        &mut self,
        text: &str,
        folders: &[&Path],
        contents: &mut Contents,
    ) -> Option<TextureMap> {
        let (mut rest, mut offset, mut scale) = (text, DVec2::ZERO, DVec2::ONE);
        while let Some((word, after)) = first_word(rest)
            && let Some(&(option, most)) =
                TEXTURE_OPTIONS.iter().find(|(option, _)| word.eq_ignore_ascii_case(option))
        {
            rest = after;
            for argument in 0..most {
                let Some((word, after)) = first_word(rest) else { break };
                match (option, word.parse()) {
                    ("-o", Ok(number)) if argument < 2 => offset[argument] = number,
                    ("-s", Ok(number)) if argument < 2 => scale[argument] = number,
                    (_, Err(_)) if argument > 0 => break,
                    _ => {}
                }
                rest = after;
            }
        }
        let name = Some(rest.trim_matches('"')).filter(|name| !name.is_empty())?;
        let path = self.files.find(folders, name);
        let key = path.clone().unwrap_or_else(|| name.into());
        let texture = *self.textures.entry(key).or_insert_with(|| {
            contents
                .add_texture(TextureSource { name: quote(name), location: Location::found(path) })
        });
        Some(TextureMap { texture, offset, scale })
    }
}

/// The first word and all that follows it, unless it is the last.
fn first_word(text: &str) -> Option<(&str, &str)> {
    text.split_once(char::is_whitespace).map(|(word, rest)| (word, rest.trim_start()))
}

fn colour(statement: &Statement<'_>) -> Result<[f32; 3], Error> {
    match statement.numbers() {
        [Some(red), Some(green), Some(blue)] => {
            Ok([red, green, blue].map(|channel| channel as f32))
        }
        [Some(grey), None, None] => Ok([grey as f32; 3]),
        _ => Err(statement.error("a colour must be one or three numbers, with decimal points")),
    }
}
