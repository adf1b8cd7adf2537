//! A look's keys.

use super::*;
use std::ffi::CString;

/// Each row of the manual's tables of `[look]` whose default is a number or a colour.
#[test]
fn the_manuals_keys_have_its_defaults_and_can_be_set() {
    let look = Host::new(Record::init()).look;
    let (mut table, mut count) = (None, 0);
    for line in concat!(
        include_str!("../../../../docs/rendering.md"),
        include_str!("../../../../docs/effects.md")
    )
    .lines()
    {
        let cells = Vec::from_iter(line.split('|').map(|cell| cell.trim().trim_matches('`')));
        let [_, name, default, ..] = cells[..] else {
            table = None;
            continue;
        };
        if let Some(path) =
            name.trim_matches(['[', ']']).strip_prefix("look").filter(|_| name.starts_with('['))
        {
            table = Some(
                format!("{path}{}.", if name.starts_with("[[") { ".2" } else { "" })[1..]
                    .to_owned(),
            );
        }
        let Some(key) = table.as_ref().map(|table| CString::new(format!("{table}{name}")).unwrap())
        else {
            continue;
        };
        // SAFETY: the key is a string.
        unsafe {
            if let Ok(default) = default.parse::<f32>() {
                let found = got(|out| wave_look_number(Some(look), key.as_ptr(), out));
                assert!(
                    found == f64::from(default) || key.to_string_lossy().contains("layer"),
                    "{key:?} is {found}"
                );
                ok(wave_look_set_number(Some(look), key.as_ptr(), found));
                assert_eq!(
                    wave_look_set_number(Some(look), key.as_ptr(), f64::NAN),
                    wave_status::WAVE_ERROR_VALUE
                );
                assert!(last_error().contains(name), "{}", last_error());
                assert_eq!(got(|out| wave_look_number(Some(look), key.as_ptr(), out)), found);
                count += 1;
            } else if default.starts_with("\"#") {
                ok(wave_look_set_colour(Some(look), key.as_ptr(), 0.1, 0.2, 0.3));
                count += 1;
            }
        }
    }
    assert!(count > 45, "{count}");
}

#[test]
fn an_unknown_key_or_name_is_refused() {
    let look = Host::new(Record::init()).look;
    // SAFETY: all are strings.
    unsafe {
        assert_eq!(
            wave_look_set_number(Some(look), c"foam.amont".as_ptr(), 1.0),
            wave_status::WAVE_ERROR_VALUE
        );
        assert!(last_error().contains("foam.amont"));
        assert_eq!(
            wave_look_set_choice(Some(look), c"style".as_ptr(), c"toon".as_ptr()),
            wave_status::WAVE_ERROR_VALUE
        );
        assert!(last_error().contains("realistic, cartoon"));
    }
}
