//! `kit write` and `kit compare`.

use crate::{Folder, fails, stdout};
use std::fs;
use wave_parity::{Kind, ParityCase};

#[test]
fn a_kit_is_written_and_its_words_are_compared() {
    let folder = Folder::with(&[]);
    let path = |name: &str| folder.0.path().join("k").join(name);
    let refuses = |words| fails(&mut folder.trochoid("kit compare k"), 1, words);
    stdout(&mut folder.trochoid("kit write k --seed 9 --cases 2"));
    assert_eq!(fs::read_dir(path("")).unwrap().count(), 2 * 5 + 2 * 4);
    assert!(fs::read_to_string(path("ready.metal")).unwrap().contains("trochoid_site_sample("));
    let case = ParityCase::seeded(Kind::Site, 10).unwrap();
    for (file, rows) in [
        ("site-10/table.bin", case.table()),
        ("site-10/texels.bin", case.texels()),
        ("site-10/points.bin", case.points().as_flattened()),
    ] {
        let bytes = rows.as_flattened().iter().flat_map(|word| word.to_le_bytes());
        assert!(bytes.eq(fs::read(path(file)).unwrap()), "{file}");
    }

    refuses("words.bin");
    for case in
        Kind::ALL.iter().flat_map(|(kind, _)| [9, 10].map(|seed| path(&format!("{kind}-{seed}"))))
    {
        fs::copy(case.join("expected.bin"), case.join("words.bin")).unwrap();
    }
    assert_eq!(stdout(&mut folder.trochoid("kit compare k")), "No word differs in 8 cases\n");

    let mut words = fs::read(path("site-10/words.bin")).unwrap();
    words[0] ^= 1;
    fs::write(path("site-10/words.bin"), &words).unwrap();
    refuses("site-10: result of trochoid_site_basin at (");
    fs::write(path("site-9/words.bin"), [0; 5]).unwrap();
    refuses("words.bin must be 57344 bytes, got 5");
    fs::write(path("weather-9/table.bin"), [0; 32_768]).unwrap();
    refuses("table.bin was changed, or is of another release");
    fails(&mut folder.trochoid("kit write k"), 1, "cannot make k");
    assert_eq!(fs::read(path("site-10/words.bin")).unwrap(), words);
}

#[test]
fn kinds_are_chosen_and_bad_arguments_are_refused() {
    let folder = Folder::with(&[]);
    stdout(&mut folder.trochoid("kit write k --cases 1 --kinds weather,open"));
    let kit = folder.0.path().join("k");
    assert!(kit.join("open-0").exists() && !kit.join("site-0").exists());
    assert!(!fs::read_to_string(kit.join("function.hlsl")).unwrap().contains("site"));

    fails(&mut folder.trochoid("kit compare ."), 1, "has no cases");
    fails(&mut folder.trochoid("kit compare none"), 1, "cannot read none");
    fails(&mut folder.trochoid("kit write l --cases 0"), 2, "--cases");
    fails(&mut folder.trochoid("kit write l --kinds pond"), 2, "weather");
    assert!(!folder.0.path().join("l").exists());
}
