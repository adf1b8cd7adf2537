use crate::refused;
use std::fs;
use wave_io::write_atomic;

#[test]
fn a_file_is_replaced_and_no_draft_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    write_atomic(&path, "the first, longer text").unwrap();
    let earlier = fs::File::open(&path).unwrap();
    write_atomic(&path, "second").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "second");
    // A reader that was under way still sees the whole of the old file.
    assert_eq!(std::io::read_to_string(earlier).unwrap(), "the first, longer text");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_failure_names_the_file_and_keeps_the_old_one() {
    let folder = tempfile::tempdir().unwrap();
    refused(write_atomic(folder.path().join("no/a.txt"), ""), None, "a.txt: cannot write");
    refused(write_atomic(&folder, ""), None, "cannot write");

    let path = folder.path().join("kept.txt");
    fs::write(&path, "kept").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    refused(write_atomic(&path, "lost"), None, "read-only");
    assert_eq!(fs::read_to_string(&path).unwrap(), "kept");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    write_atomic(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), "new");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}
