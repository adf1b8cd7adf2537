//! The scene that a link or a file holds. After its `#`, a link has nothing, a preset's name, or
//! `scene=` and a scene's text, packed by zlib and written in base64url.

use super::{Page, js_error};
use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use std::io::Read;
use std::path::Path;
use wasm_bindgen::prelude::*;
use wave_core::Sea;
use wave_io::Scene;
use wave_io::limits::SCENE_BYTES;

const DEFAULT: &str = "ocean";
const KEY: &str = "scene=";
const DAMAGED: &str = "the link is damaged or cut short";

/// A scene that has been read, but not yet built.
#[wasm_bindgen]
pub struct SceneSource {
    pub(super) name: String,
    pub(super) scene: Scene,
    /// What its file holds, if it came from one.
    pub(super) text: String,
}

#[wasm_bindgen]
impl SceneSource {
    /// The presets' names.
    pub fn presets() -> Vec<String> {
        Scene::presets().map(String::from).collect()
    }

    /// From what follows a link's `#`.
    #[wasm_bindgen(js_name = fromLink)]
    pub fn from_link(fragment: &str) -> Result<Self, JsError> {
        unpack(if fragment.is_empty() { DEFAULT } else { fragment }).map_err(js_error)
    }

    /// From a name and a scene's text.
    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(name: String, text: &str) -> Result<Self, JsError> {
        let scene = parse(text.as_bytes()).with_context(|| name.clone()).map_err(js_error)?;
        Ok(Self { name, scene, text: String::new() })
    }

    /// The preset's or the file's name.
    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.name.clone()
    }
}

impl SceneSource {
    /// From one of the page's files.
    pub(super) fn load(path: &Path, bytes: &[u8]) -> Result<Self> {
        let text = String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').into();
        Ok(Self { name: path.display().to_string(), scene: Scene::load(path)?, text })
    }

    /// Builds the sea, and moves the page's progress bar from 0 to `share`.
    pub(super) async fn sea(&self, page: &Page, share: f64) -> Result<Sea> {
        let (scene, silent) = (&self.scene, &mut |_| ());
        if scene.site.is_open_water() {
            return Ok(scene.build_sea(silent)?);
        }
        page.progress("Shaping the ground", 0.0).await;
        let bed = scene.build_bed(silent)?;
        page.progress("Finding shores and rivers", share / 2.0).await;
        Ok(scene.build_sea_on(bed, silent)?)
    }
}

/// What follows the `#` in a link to `scene`.
pub fn pack(scene: &Scene) -> Result<String> {
    if let Some(file) = scene.files().first() {
        let file = file.display();
        bail!(
            "a link cannot hold {file}: save the scene, and send it with the files that it names"
        );
    }
    // The tier belongs to the device.
    let text = scene.to_toml();
    let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("tier = "));
    let (text, mut packed) = (String::from_iter(lines), Vec::new());
    parse(text.as_bytes())?;
    ZlibEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut packed)?;
    Ok(format!("{KEY}{}", BASE64_URL_SAFE_NO_PAD.encode(packed)))
}

fn unpack(fragment: &str) -> Result<SceneSource> {
    let Some(code) = fragment.strip_prefix(KEY) else {
        let presets = SceneSource::presets();
        let name = fragment.to_lowercase();
        ensure!(
            presets.contains(&name),
            "a link must end in #{KEY}… or a preset ({}), got #{fragment:.60}",
            presets.join(", ")
        );
        return Ok(SceneSource { scene: Scene::open(&name)?, name, text: String::new() });
    };
    let (packed, mut text) = (BASE64_URL_SAFE_NO_PAD.decode(code).context(DAMAGED)?, Vec::new());
    ZlibDecoder::new(&*packed).take(SCENE_BYTES + 1).read_to_end(&mut text).context(DAMAGED)?;
    let scene = parse(&text).context("the link's scene")?;
    Ok(SceneSource { name: "shared".into(), scene, text: String::new() })
}

fn parse(text: &[u8]) -> Result<Scene> {
    ensure!(text.len() as u64 <= SCENE_BYTES, "a scene must be at most {} MiB", SCENE_BYTES >> 20);
    Ok(Scene::parse(str::from_utf8(text).context("a scene must be UTF-8 text")?, "")?)
}
