use crate::{refused, table};
use flate2::{Compression, write::GzEncoder};
use std::fs;
use std::io::Write;
use wave_io::buoy::{BuoyFile, Time};

const MODERN: &str = "\
#YY  MM DD hh mm  .0500  .1000  .2000
2011 03 04 05 40   0.25 324.50   2.00
2011 03 04 06 40 999.00 999.00 999.00
2011 03 04 07 40   1.00  99.00   3.00
";

fn time(text: &str) -> Time {
    text.parse().unwrap()
}

#[test]
fn every_layout_gives_the_same_spectrum() {
    let layouts = [
        ("YY MM DD hh .05 .10 .20\n96 03 04 05 .25 324.5 2", "1996-03-04T05:00"),
        ("YYYY MM DD hh .05 .10 .20\n2001 03 04 05 .25 324.5 2", "2001-03-04T05:00"),
        ("YYYY MM DD hh mm .05 .10 .20\n2005 03 04 05 40 .25 324.5 2", "2005-03-04T05:40"),
        (MODERN, "2011-03-04T05:40"),
        (
            "#YY MM DD hh mm .05 .10 .20\n#yr mo dy hr mn\n2011 03 04 05 40 .25 324.5 2",
            "2011-03-04T05:40",
        ),
        (
            "#YY  MM DD hh mm Sep_Freq  < spec_1 (freq_1) spec_2 (freq_2) ... >\n\
             2021 03 04 05 40 9.999 0.250 (0.050) 324.500 (0.100) 2.000 (0.200) ",
            "2021-03-04T05:40",
        ),
        (
            "YYYY MM DD hh mm < spec_1 (freq_1) ... >\n2006 03 04 05 40 .25 (.05) 324.5 (.1) 2 (.2)",
            "2006-03-04T05:40",
        ),
    ];
    for (text, when) in layouts {
        let file = BuoyFile::parse(text).unwrap();
        assert_eq!(file.times().next().unwrap().to_string(), when);
        let spectrum = file.at(time(when)).unwrap();
        assert_eq!(table(&spectrum), (&[0.05, 0.1, 0.2][..], &[0.25, 324.5, 2.0][..]), "{text}");
    }
}

#[test]
fn files_as_people_save_them_read_alike() {
    let spaced = |separator: &str| {
        let line = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(separator) + "\n";
        MODERN.lines().map(line).collect::<String>()
    };
    for text in [
        MODERN.replace('\n', "\r\n"),
        MODERN.replace('\n', "\r"),
        MODERN.replace('\n', " \n\n  \n"),
        MODERN.replace(' ', "\u{a0}"),
        MODERN.to_lowercase(),
        format!("Yarmouth buoy, March\n\n{MODERN}"),
        spaced("\t"),
        spaced(" , "),
        MODERN.replace("2011 03", "2.011e+03 3.0"),
        spaced(",") + ",,,,\n",
        spaced(";").replace('.', ","),
    ] {
        let file = BuoyFile::parse(&text).unwrap();
        assert_eq!(file.times().len(), 3);
        assert_eq!(table(&file.row(3).unwrap()), (&[0.05, 0.1, 0.2][..], &[1.0, 99.0, 3.0][..]));
    }
}

#[test]
fn joined_years_keep_their_own_frequencies() {
    let file = BuoyFile::parse(&format!("YY MM DD hh .03 .04\n98 01 01 00 1 2\n{MODERN}")).unwrap();
    assert_eq!(table(&file.row(1).unwrap()).0, [0.03, 0.04]);
    assert_eq!(table(&file.row(2).unwrap()).0, [0.05, 0.1, 0.2]);
}

#[test]
fn a_bad_row_spoils_only_itself() {
    let more = "2011 03 04 08 40 1 MM 3\n2011 03 04 09 40 1 -2 3\n2011 03 04 10 40 1 2";
    let file = BuoyFile::parse(&format!("{MODERN}{more}")).unwrap();
    refused(file.row(2), Some(3), "row 2 (2011-03-04T06:40) is missing");
    refused(file.at(time("2011-03-04T06:40")), Some(3), "is missing");
    refused(file.row(4), Some(5), "is missing");
    refused(file.row(5), Some(6), "at least 0 m²/Hz, got \"-2\"");
    refused(file.row(6), Some(7), "has 2 densities for 3 frequencies");
    assert_eq!(table(&file.row(3).unwrap()).1, [1.0, 99.0, 3.0]);
}

#[test]
fn a_row_that_is_not_there_is_named() {
    let file = BuoyFile::parse(&format!("{MODERN}2011 03 04 05 40 1 1 1")).unwrap();
    refused(file.row(0), None, "row must be from 1 to 4, got 0");
    refused(file.row(5), None, "row must be from 1 to 4, got 5");
    refused(file.at(time("2011-03-04T08:00")), None, "nearest is row 3, at 2011-03-04T07:40");
    refused(file.at(time("2011-03-04T05:40")), None, "rows 1 and 4 differ");
}

#[test]
fn other_files_are_not_taken_for_spectra() {
    let parse = BuoyFile::parse;
    refused(parse(""), None, "no header");
    refused(parse("YY MM DD hh .1 .2\n"), None, "no rows");
    refused(parse("#YY MM DD hh mm WDIR WSPD\n"), Some(1), "got \"wdir\"");
    refused(parse("#YY MM DD hh mm < alpha1_1 (freq_1) >\n"), Some(1), "wave directions");
    refused(parse("YY MM DD hh .2 .1\n"), Some(1), "rising frequencies");
    refused(parse("YY MM DD hh .1 .2\n98 02 30 00 1 1"), Some(2), "its date and time");
    refused(parse("YY MM DD hh .1 .2\n#REF! 02 03 00 1 1"), Some(2), "its date and time");
    refused(parse("YY MM DD hh .1 .2\n98 02"), Some(2), "its date and time");

    let folder = tempfile::tempdir().unwrap();
    // These three frequencies are too low to tell by.
    let directions = folder.path().join("46042d2011.txt");
    fs::write(&directions, MODERN).unwrap();
    refused(BuoyFile::load(directions), None, "wave directions");
}

#[test]
fn files_of_directions_are_told_from_densities_by_their_values() {
    let folder = tempfile::tempdir().unwrap();
    let load = |name: &str, rows: &[&str]| {
        let header = "#YY MM DD hh mm .02 .04 .06 .1 .15 .2 .25 .3 .35 .4 .45\n";
        let rows = rows.iter().zip(0..).map(|(row, hour)| format!("2019 02 08 {hour} 40 {row}\n"));
        fs::write(folder.path().join(name), header.to_owned() + &String::from_iter(rows)).unwrap();
        BuoyFile::load(folder.path().join(name))
    };
    let bearings = "138 102 253 69 119 145 17 36 146 140 331";
    for row in [
        bearings,
        "999 999 999 12 8 355 4 16 352 20 9",
        "15 18 20 27 73 62 42 27 31 23 24",
        "0.15 0.18 0.2 0.27 0.73 0.62 0.42 0.27 0.11 0.13 0.14",
        "999.00 999.00 0.2 0.27 0.73 0.62 0.42 0.57 0.61 0.53 0.44",
    ] {
        refused(load("46042w2019.txt", &[row]), Some(2), "holds wave directions");
    }
    // A hurricane, a calm, a young sea on a lake, and a storm in whole numbers.
    let hurricane = "0 30 450 120 25 6 1.9 0.8 0.35 0.15 0.1";
    for row in [
        hurricane,
        "0 0 0 0 0 0 0 0 0 0 0",
        "0 0 0 0 0 0.01 0.05 0.3 0.45 0.15 0.06",
        "0 1 80 47 6 2 1 0 0 0 0",
    ] {
        load("46042d2019.txt", &[row]).unwrap().row(1).unwrap();
    }
    load("glitch.txt", &[hurricane, bearings, hurricane]).unwrap();
    for title in ["alpha1_1", "alpha2_1", "r1_1", "r2_1"] {
        let text =
            format!("#YY MM DD hh mm {title} (freq_1) ... >\n2020 06 08 03 50 .3 (.1) .2 (.2)");
        refused(BuoyFile::parse(&text), Some(1), "file of wave directions");
    }
}

#[test]
fn archives_are_unpacked_up_to_the_limit() {
    let pack = |bytes: &[u8]| {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(bytes).unwrap();
        packer.finish().unwrap()
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("46042w2011.txt.gz");
    fs::write(&path, pack(MODERN.as_bytes())).unwrap();
    assert_eq!(table(&BuoyFile::load(&path).unwrap().row(1).unwrap()).1, [0.25, 324.5, 2.0]);

    fs::write(&path, pack(&vec![b' '; 1 << 20]).repeat(65)).unwrap();
    refused(BuoyFile::load(&path), None, "at most 64 MiB");
}

#[test]
fn times_are_read_in_any_clear_spelling() {
    for text in [
        "2018-01-18T01:40",
        "2018-01-18 01:40:00",
        "2018-01-18T01:40:00Z",
        "2018-01-17T17:40-08:00",
        "2018-01-18 01:40 UTC",
        "2018 01 18 01 40",
        "2018/01/18 01:40",
        "2018-1-18 1:40",
        "18.01.2018 01:40",
        "18/01/2018 01:40",
        "1/18/2018 1:40",
        "18 Jan 2018 01:40",
        "January 18, 2018 01:40",
    ] {
        assert_eq!(time(text).to_string(), "2018-01-18T01:40", "{text}");
    }
    let parse = str::parse::<Time>;
    refused(parse("01/02/2018 01:40"), None, "write 2018-02-01T01:40 or 2018-01-02T01:40");
    refused(parse("18/01/18 01:40"), None, "such as 2018-01-18T01:40");
    refused(parse("noon"), None, "got \"noon\"");
}
