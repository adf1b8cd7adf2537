use crate::{refused, table};
use proptest::prelude::*;
use wave_io::{Error, points, spectrum};

fn read(text: impl AsRef<[u8]>) -> Result<Vec<[f64; 2]>, Error> {
    Ok(points::read(text.as_ref())?.iter().map(|point| point.to_array()).collect())
}

#[test]
fn points_as_people_save_them_read_alike() {
    let wanted = [[1.5, -2.0], [1234.0, 0.125]];
    for text in [
        "x,z\n1.5,-2\n1234,0.125\n",
        "\u{feff}x,z\r\n1.5,-2\r\n\r\n1234,0.125",
        "x,z\r1.5,-2\r  \r1234,.125\r,\r",
        "Z ; X\n-2;1,5\n0,125;1234\n",
        "sep=;\nx;z;\n1.5;\u{2212}2;\n1.234e3;0.125;\n",
        "Moorings by x and z\nExported,today\n\nname\tx (m)\ty\tz [m]\na\t1.5\t9\t-2\nb\t1234\t9\t0.125",
        ",x_m,z_m,note\n0,1.5,-2,\"two\nlines, and a comma\"\n1,1234,0.125,\n",
        "\"x\",\"z\"\n(m),(m)\n\"1,5\",\"-2\"\n\"1234\",\"0,125\"\n",
        "# x z\n  1.5    -2\n# a remark\n 1234 0.125\n",
        "```csv\nx, z\n1.5, -2\n1234, 0.125\n```\n",
        "x,z\n-,-\n1.5,-2\n1234,0.125\n",
        "1.5,-2\n1234,0.125\n",
        "1,5;-2\n1234;0,125\n",
        "1.5 -2\n1234 0.125\n",
    ] {
        assert_eq!(read(text).expect(text), wanted, "{text}");
    }
    let utf16 = "\u{feff}x\tz\r\n1.5\t-2\r\n1234\t0.125".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(read(utf16.collect::<Vec<u8>>()).unwrap(), wanted);
    assert_eq!(read("x,z\n").unwrap().len(), 0);
}

#[test]
fn bad_or_ambiguous_points_are_refused_by_line() {
    for (text, line, words) in [
        ("x,y\n1,2\n", 1, "names the columns x and z, got \"x,y\""),
        ("1,2,3\n", 1, "names the columns x and z"),
        ("x,z,X\n1,2,3\n", 1, "more than one column is named x"),
        ("x (ft),z (ft)\n1,2\n", 1, "x must be in m"),
        ("x,z\nkm,km\n1,2\n", 2, "x must be in m"),
        ("x,z\r\n\r\n1,2\r\n\r\n3,\r\n", 5, "z is missing"),
        ("x,z\r1,2\rNaN,2\r", 3, "x must be from -1000000000 to 1000000000 m, got \"NaN\""),
        ("x,z\n1,inf\n", 2, "z must be from"),
        ("x,z\n1,2e9\n", 2, "z must be from"),
        ("x,z\n#N/A,2\n", 2, "x must be a plain"),
        ("x,z\n1,5,2,5\n", 2, "4 values but the table has 2 columns"),
        ("x;z\n1;2\n1,234;2\n", 3, "\"1,234\" is ambiguous"),
        ("x;z\n1.234;2\n1,5;2\n", 3, "other numbers have a point"),
        ("x,z,note\n1,2,\"open\n3,4,lost\n", 2, "never closed"),
    ] {
        refused(read(text), Some(line), words);
    }
    refused(read("id x z mass\n1 2 3 4\n2 3 4\n"), Some(3), "3 values but the table has 4");
    refused(read(format!("x,z\n{}", ",".repeat(2 << 20))), Some(2), "at most 1 MiB");
    refused(read(""), None, "no table");
    refused(points::load("nowhere.csv"), None, "nowhere.csv: cannot read");
}

#[test]
fn spectra_are_read_by_their_columns() {
    for text in [
        "frequency,density\n0.05,1\n0.1,8.5\n0.2,0\n",
        "Density (m^2/Hz);Frequency (Hz)\n1;0,05\n8,5;0,1\n0;0,2\n",
        "f,S(f)\nHz,m²/Hz\n0.2,0\n0.1,8.5\n0.05,1\n",
        "0.05 1\n0.1 8.5\n0.2 0\n",
    ] {
        let spectrum = spectrum::read(text.as_bytes()).expect(text);
        assert_eq!(table(&spectrum), (&[0.05, 0.1, 0.2][..], &[1.0, 8.5, 0.0][..]), "{text}");
    }
}

#[test]
fn bad_spectra_are_refused_by_line() {
    let read = |text: &str| spectrum::read(text.as_bytes());
    refused(read("frequency (rad/s),density\n1,1\n2,1"), Some(1), "frequency must be in Hz");
    refused(read("f,s\n0.1,1\n0.2,-1"), Some(3), "density must be from 0");
    refused(read("f,s\n0.1,1\n0.1,2"), Some(3), "must rise or fall");
    refused(read("1,0.05\n8.5,0.1\n0,0.2"), Some(3), "must rise or fall");
    refused(read("f,s\n0.1,1"), None, "2 rows or more, got 1");
    let long: String = (1..=16_385).map(|i| format!("{i}e-4,1\n")).collect();
    refused(read(&long), Some(16_385), "at most 16384 rows");
}

proptest! {
    #[test]
    fn printed_points_keep_their_bits(points in prop::collection::vec([-1e9..1e9, -1e-3..1e-3], 0..9)) {
        let rows: String = points.iter().map(|[x, z]: &[f64; 2]| format!("{x},{z:e}\n")).collect();
        prop_assert_eq!(read(format!("x,z\n{rows}")).unwrap(), points);
    }

    #[test]
    fn any_text_gives_finite_points_or_an_error(text in "(x,z\n)?[xz0-9e,;.\"# \t\r\né−-]{0,40}") {
        match read(&text) {
            Ok(points) => prop_assert!(points.iter().flatten().all(|value| value.is_finite())),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
