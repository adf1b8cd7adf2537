//! The library's types and functions, printed apart.

use wave_core::shader::{Dialect, Library, Part};

#[test]
fn the_two_parts_hold_the_whole_library_between_them() {
    for &(name, dialect) in Dialect::ALL {
        let [all, types, functions] = [Part::All, Part::Types, Part::Functions]
            .map(|part| Library::new(dialect).site(true).disturbances(true).part(part).text());
        let paragraphs = |text: &str| -> (Vec<String>, Vec<String>) {
            let each = text.split("\n\n").map(|paragraph| paragraph.trim().to_owned());
            each.partition(|paragraph| paragraph.starts_with("struct "))
        };
        let (structs, rest) = paragraphs(&all);
        assert!(structs.iter().any(|text| text.starts_with("struct TrochoidSiteVertex")), "{name}");
        assert!(paragraphs(&types).0 == structs && !types.contains("trochoid_"), "{name}");
        assert!(paragraphs(&functions) == (vec![], rest), "{name}");
    }
}
