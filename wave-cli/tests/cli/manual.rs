//! Runs the commands that the README and the manual show.

use crate::{Folder, stdout};
use std::fs;
use std::path::Path;
use std::process::Command;

/// Pictures are drawn tiny. What needs a window or minutes has tests of its own, and is only parsed.
const PRELUDE: &str = r#"trochoid() {
    case "$1" in
        view | bench | parity | kit) "$TROCHOID" "$@" --help ;;
        render) "$TROCHOID" $(echo "$@" | sed -E 's/--size \S+//; s/--frames \S+/--frames 2/') --size 16x9 --tier low ;;
        *) "$TROCHOID" "$@" ;;
    esac
}
"#;

#[test]
fn every_command_in_a_block_of_shell_succeeds() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.is_file()).chain([root.join("README.md")]);
    let text: String = pages.map(|page| fs::read_to_string(page).unwrap()).collect();
    let blocks = text.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let is_ours = |line: &&str| line.starts_with("trochoid ") || line.contains("| trochoid ");
    let lines: Vec<_> = blocks.flat_map(str::lines).filter(is_ours).collect();
    assert!(lines.len() > 10);

    let folder = Folder::with(&[]);
    for line in lines {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{PRELUDE}{line}")]).current_dir(&folder.0);
        stdout(shell.env("TROCHOID", env!("CARGO_BIN_EXE_trochoid")));
    }
    assert!(fs::read(folder.0.path().join("storm.png")).unwrap().starts_with(b"\x89PNG"));
}
