//! A look's keys.

use super::*;
use std::ffi::CString;
use trochoid::commands::{WAVE_WRITE_BUFFER, WAVE_WRITE_TEXTURE};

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

#[test]
fn a_normal_map_and_a_realistic_gloss_ramp_are_uploaded_once() {
    let mut host = Host::new(Record::init());
    // The first entry of each upload that has the size of the map, in half floats, or of the ramp.
    let uploads = |host: &mut Host| {
        let mut texels = Vec::new();
        host.run(|command| {
            // SAFETY: the kind says which arguments it has, and each is long enough.
            unsafe {
                if command.kind == WAVE_WRITE_TEXTURE && command.with.write.extent == [5, 1, 1] {
                    texels.push(
                        command.with.write.data.cast::<[u16; 4]>().read_unaligned().map(f32::from),
                    );
                } else if command.kind == WAVE_WRITE_BUFFER && command.with.write.bytes == 4096 {
                    texels.push(command.with.write.data.cast::<[f32; 4]>().read_unaligned());
                }
            }
        });
        texels
    };
    uploads(&mut host);
    host.choose(c"detail.kind", c"maps");
    assert_eq!(host.try_plan(), wave_status::WAVE_ERROR_VALUE);

    // The normal (2, 1, 2)/3 has slopes of -1 along x and 1/2 along z.
    let red_green = [[54_612_u16, 43_690]; 5];
    let stop = wave_gloss_stop { at: 0.0, colour: [1.0, 0.0, 0.0], opacity: 0.5 };
    // SAFETY: the keys are strings, and the arrays are as long as is said.
    unsafe {
        let (key, values) = (c"detail.layer.1.normal".as_ptr(), red_green.as_ptr().cast());
        ok(wave_look_set_normal_map(Some(host.look), key, 5, 1, values));
        ok(wave_look_set_gloss(Some(host.look), c"realistic.gloss".as_ptr(), &stop, 1));
        for refused in [
            wave_look_set_normal_map(Some(host.look), key, 8193, 1, values),
            wave_look_set_normal_map(Some(host.look), c"foam.image".as_ptr(), 5, 1, values),
            wave_look_set_gloss(Some(host.look), c"cartoon.gloss".as_ptr(), &stop, 0),
        ] {
            assert_ne!(refused, wave_status::WAVE_OK);
        }
    }
    host.choose(c"detail.layer.1.green", c"up");
    host.choose(c"foam.contact_source", c"both");
    let [half, minus_one, five_quarters] = [0x3800_u16, 0xBC00, 0x3D00].map(f32::from);
    assert_eq!(uploads(&mut host), [[minus_one, half, five_quarters, 0.0], [1.0, 0.0, 0.0, 0.5]]);
    assert!(uploads(&mut host).is_empty());
}

#[test]
fn a_basin_takes_a_kind_of_water_and_keys_of_its_own() {
    let mut host = Host::new(Record::init());
    host.choose(c"water", c"coastal");
    host.choose(c"river.1.water", c"muddy");
    let look = host.look;
    // SAFETY: all are strings.
    unsafe {
        let refused = wave_look_set_number(Some(look), c"lake.0.realistic.glow".as_ptr(), -1.0);
        assert_eq!(refused, wave_status::WAVE_ERROR_VALUE);
        // The refusal has left that lake following the look.
        ok(wave_look_set_number(Some(look), c"realistic.clarity".as_ptr(), 3.0));
        for (key, clarity) in
            [(c"lake.0.realistic.clarity", 3.0), (c"river.1.realistic.clarity", 0.15_f32)]
        {
            assert_eq!(
                got(|out| wave_look_number(Some(look), key.as_ptr(), out)),
                f64::from(clarity)
            );
        }
        let shared = wave_look_set_number(Some(look), c"lake.0.foam.amount".as_ptr(), 1.0);
        assert_eq!(shared, wave_status::WAVE_ERROR_VALUE);
    }
}
