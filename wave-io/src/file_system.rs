//! Where files are read from: the system's disks, or in a browser the files that a page was given.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) use disk::{File, absolute, is_file, open};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use memory::MemoryFiles;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) use memory::{File, absolute, is_file, open};

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod disk {
    use std::path::Path;
    pub use std::{fs::File, path::absolute};

    /// The file, and its size in bytes.
    pub fn open(path: &Path) -> std::io::Result<(File, u64)> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Ok((file, size))
    }

    pub fn is_file(path: &Path) -> bool {
        path.is_file()
    }
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod memory {
    use std::cell::RefCell;
    use std::collections::HashMap;
    use std::io::{self, Cursor, ErrorKind};
    use std::path::{Path, PathBuf};
    use std::sync::Arc;

    pub type File = Cursor<Arc<[u8]>>;

    thread_local!(static MOUNTED: RefCell<MemoryFiles> = RefCell::default());

    /// Files that stand in for a disk in a browser. A page is not told their folders, so a path
    /// finds the file of its last name, in any letter case. A clone shares their bytes.
    ///
    /// **Experimental.**
    #[derive(Clone, Default)]
    pub struct MemoryFiles(HashMap<String, Arc<[u8]>>);

    impl MemoryFiles {
        /// Adds a file, in place of any of that name.
        pub fn insert(&mut self, name: &Path, bytes: impl Into<Arc<[u8]>>) {
            self.0.insert(key(name), bytes.into());
        }

        /// Makes these the files that every reader in this crate finds.
        pub fn mount(&self) {
            MOUNTED.set(self.clone());
        }
    }

    fn key(path: &Path) -> String {
        path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    pub fn open(path: &Path) -> io::Result<(File, u64)> {
        let bytes = MOUNTED.with_borrow(|files| files.0.get(&key(path)).cloned());
        let missing = || io::Error::new(ErrorKind::NotFound, "the page has not been given it");
        bytes.map(|bytes| (Cursor::new(bytes.clone()), bytes.len() as u64)).ok_or_else(missing)
    }

    pub fn is_file(path: &Path) -> bool {
        open(path).is_ok()
    }

    /// There is no current folder, so paths stay as they were written.
    pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
        Ok(path.as_ref().to_owned())
    }
}
