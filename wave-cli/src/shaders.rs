//! A folder of the user's shaders.

use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use wave_gpu::stage::Stage;

/// The largest shader that is read, in bytes.
const BYTES: u64 = 1 << 20;

/// The text of each of [`Stage::SHADERS`] that the folder has.
pub fn read(folder: &Path) -> Result<HashMap<&'static str, String>> {
    ensure!(folder.is_dir(), "shaders: {} must be a folder", folder.display());
    let mut texts = HashMap::new();
    for (name, _) in Stage::SHADERS {
        let path = folder.join(name);
        let Ok(metadata) = path.metadata() else { continue };
        ensure!(metadata.len() <= BYTES, "{}: the file must be at most 1 MiB", path.display());
        texts.insert(*name, fs::read_to_string(&path).with_context(|| path.display().to_string())?);
    }
    Ok(texts)
}
