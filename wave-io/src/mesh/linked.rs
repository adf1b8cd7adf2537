//! Finds the files that a model names: material libraries, buffers and textures.

use crate::file_system::is_file;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

/// Resolves names as they were meant on the author's machine, which was often Windows.
#[derive(Default)]
pub(super) struct LinkedFiles {
    /// Each folder's entries by their lower-case names, so that it is listed only once.
    listings: HashMap<PathBuf, HashMap<String, OsString>>,
}

impl LinkedFiles {
    /// The regular file that `name` stands for in one of `folders`. The name is tried as written,
    /// then in any letter case, and then without its own folders.
    pub fn find(&mut self, folders: &[&Path], name: &str) -> Option<PathBuf> {
        let name = name.replace('\\', "/");
        let names = [name.as_str(), name.rsplit('/').next()?];
        let mut candidates =
            names.into_iter().flat_map(|name| folders.iter().map(move |folder| (folder, name)));
        candidates.find_map(|(folder, name)| {
            let as_written = Some(folder.join(name)).filter(|path| is_file(path));
            as_written.or_else(|| self.in_any_case(folder, name).filter(|path| is_file(path)))
        })
    }

    fn in_any_case(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let mut path = folder.to_owned();
        for component in Path::new(name).components() {
            match component {
                Component::Normal(entry) => {
                    let listed = Path::new(".").join(&path).canonicalize().ok()?;
                    let entries = self.listings.entry(listed).or_insert_with_key(|key| list(key));
                    path.push(entries.get(&entry.to_string_lossy().to_lowercase())?);
                }
                Component::CurDir | Component::ParentDir => path.push(component),
                Component::Prefix(_) | Component::RootDir => return None,
            }
        }
        Some(path)
    }
}

fn list(folder: &Path) -> HashMap<String, OsString> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.map(|entry| entry.file_name()));
    // The system's order varies, and must not choose between names that differ only in case.
    names.sort();
    names.into_iter().map(|name| (name.to_string_lossy().to_lowercase(), name)).collect()
}
