//! Buoy records, and CSVs of spectra and of points. Each reader is given every input.

use crate::mutation::{self, Rng};
use crate::properties::{accepted, check_sea};
use std::fmt::Write;
use wave_core::{Physics, Sea, SeaDesc, Spectrum, SpectrumKind};
use wave_io::buoy::{BuoyFile, Time};
use wave_io::{points, spectrum};

/// What is read is in range, and reads the same once it has been written plainly.
pub fn check(input: &[u8]) -> bool {
    let (text, rng) = (String::from_utf8_lossy(input), &mut Rng::from_input(input));
    let points = accepted(points::read(input)).inspect(|points| {
        wave_core::check_points(points).unwrap();
        let mut plain = String::from("x,z\n");
        points.iter().for_each(|point| writeln!(plain, "{},{}", point.x, point.y).unwrap());
        assert_eq!(&points::read(plain.as_bytes()).unwrap(), points);
    });
    let spectrum = accepted(spectrum::read(input)).map(|spectrum| of_spectrum(spectrum, rng));
    let time = accepted(text.parse()).map(of_time);
    let buoy = accepted(BuoyFile::parse(&text)).map(|file| {
        let index = rng.below(file.times().len());
        let (time, row) = (file.times().nth(index).unwrap(), accepted(file.row(index + 1)));
        of_time(time);
        assert!(accepted(file.at(time)).is_none_or(|found| Some(found) == row));
        row.map(|spectrum| of_spectrum(spectrum, rng))
    });
    let directional = accepted(spectrum::read_directional(input)).map(|spectrum| {
        let desc =
            SeaDesc::default().physics(Physics::V2).spectrum(spectrum.waves(1 + rng.below(8)));
        accepted(Sea::new(&desc)).inspect(|sea| check_sea(sea, 12.5, rng));
    });
    directional.is_some()
        || points.is_some()
        || spectrum.is_some()
        || time.is_some()
        || buoy.is_some()
}

fn of_time(time: Time) {
    assert_eq!(time.to_string().parse(), Ok(time));
}

fn of_spectrum(spectrum: Spectrum, rng: &mut Rng) {
    let SpectrumKind::Table { frequency, density } = &spectrum.kind else { panic!("{spectrum:?}") };
    assert!(frequency.len() == density.len() && frequency.is_sorted_by(|low, high| low < high));
    assert!(frequency.iter().chain(density).all(|value| value.is_finite() && *value >= 0.0));
    let desc = SeaDesc::default().spectrum(spectrum.waves(1 + rng.below(8)));
    accepted(Sea::new(&desc)).inspect(|sea| check_sea(sea, 12.5, rng));
}

/// Each layout, separator and spelling.
pub fn seeds() -> Vec<Vec<u8>> {
    let texts = [
        include_str!("../../wave-py/examples/buoy.txt"),
        "YY MM DD hh .05 .10 .20\n96 03 04 05 .25 32.5 2\n96 03 04 06 999.00 MM 2\n",
        "YYYY,MM,DD,hh,mm,0.05,0.1\n#yr,mo,dy,hr,mn\n2005,3,4,5,40,0.25,32.5\n",
        "#YY MM DD hh mm Sep_Freq < spec_1 (freq_1) >\n2024 03 04 05 40 0.2 0.25 (0.05) 3.5 (0.1)\n",
        "#YY MM DD hh mm .03 .04 .15 .25 .35 .4 .45\n2024 03 04 05 40 0 .01 .9 .3 .06 .03 .01\n",
        "x,z\n12,-3.5\n1e3,0.25\n",
        "Title\r\n\r\nname;Z [m];\"X (m)\"\r\n;m;m\r\n\"a;b\";2,5;\u{2212}1\r\n",
        "# remark\n1.5\t2\n3\t4\n",
        "frequency (Hz)|density (m²/Hz)\n0.3|0.1\n0.1|9\n0.06|0.5\n",
        "f  S(f)\n0.05  1.5\n0.1  8.25\n",
        "freq,dir,efth\n0.1,0,1\n0.1,90,0.5\n0.2,0,0\n0.2,90,0.01\n",
        "f;0;120;240;360\n0,1;1;2;3;1\n0,2;0,4;0,5;0,6;0,4\n",
        "2018-01-18T01:40:30+02:00",
        "18 Jan 2018 01:40 UTC",
        "18/01/2018 01:40",
    ];
    let wide = "\u{FEFF}x,z\n1,2\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(Vec::from).chain([wide]).collect()
}

/// Changes a number, or borrows lines from a seed.
pub fn mutate(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    mutation::text(input, &seeds(), rng)
}
