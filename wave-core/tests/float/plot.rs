//! The manual's plots of our responses over Capytaine's.

use std::fmt::Write;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/pictures/responses.svg");

/// A panel's width and height, and the room round it.
const SIZE: [f64; 2] = [180.0, 110.0];
const PITCH: [f64; 2] = [230.0, 170.0];

/// Fails if the manual's picture is not of these curves. With `UPDATE_PLOTS` set, it draws it anew.
pub fn check(hulls: &[&str], names: &[(&str, &str)], curves: &[[Vec<[f64; 3]>; 4]]) {
    let mut svg = String::from(concat!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 930 890" font-family="sans-serif" font-size="12">"#,
        r#"<rect width="930" height="890" fill="white"/>"#,
        r#"<text x="45" y="20" font-size="14">Response by wave period in seconds. Grey line: Capytaine. Blue dots: Trochoid.</text>"#,
    ));
    for (row, (hull, curves)) in hulls.iter().zip(curves).enumerate() {
        for (column, ((sea, motion), curve)) in names.iter().zip(curves).enumerate() {
            let unit = if *motion == "heave" { "m/m" } else { "°/m" };
            let [x, y] = [45.0 + PITCH[0] * column as f64, 60.0 + PITCH[1] * row as f64];
            write!(svg, "\n<g transform=\"translate({x} {y})\"><text y=\"-8\">{hull}, {sea} sea: {motion}, {unit}</text>").unwrap();
            svg += &(panel(curve) + "</g>");
        }
    }
    svg += "\n</svg>\n";
    if std::env::var_os("UPDATE_PLOTS").is_some() {
        std::fs::write(FILE, &svg).unwrap();
    }
    let drawn = std::fs::read_to_string(FILE).unwrap();
    assert!(drawn.lines().eq(svg.lines()), "{FILE} is out of date: run again with UPDATE_PLOTS=1");
}

/// The vertical axis is logarithmic, over two decades.
fn panel(curve: &[[f64; 3]]) -> String {
    let ([width, height], [first, last]) = (SIZE, [curve[0][0], curve[curve.len() - 1][0]]);
    let top = 1.3 * curve.iter().fold(0.0, |top, point| point[1].max(point[2]).max(top));
    let x = |period: f64| width * (0.04 + 0.92 * (period / first).ln() / (last / first).ln());
    let y = |value: f64| height * ((top / value).log10() / 2.0).min(1.0);
    let mut svg =
        format!(r##"<rect width="{width}" height="{height}" fill="none" stroke="#999"/>"##);
    for value in [0.01, 0.1, 1.0, 10.0, 100.0]
        .into_iter()
        .filter(|&value| value < top && value > top / 100.0)
    {
        let y = y(value);
        write!(svg, r##"<path d="M0 {y:.0}h{width}" stroke="#ddd"/><text x="-4" y="{:.0}" text-anchor="end">{value}</text>"##, y + 4.0).unwrap();
    }
    for period in [3.0, 4.0, 6.0, 8.0, 12.0, 20.0]
        .into_iter()
        .filter(|period| (first..=last).contains(period))
    {
        write!(
            svg,
            r#"<text x="{:.0}" y="{}" text-anchor="middle">{period}</text>"#,
            x(period),
            height + 15.0
        )
        .unwrap();
    }
    let line =
        Vec::from_iter(curve.iter().map(|point| format!("{:.0},{:.0}", x(point[0]), y(point[1]))));
    write!(
        svg,
        r##"<polyline points="{}" fill="none" stroke="#888" stroke-width="2"/>"##,
        line.join(" ")
    )
    .unwrap();
    for point in curve {
        write!(
            svg,
            r##"<circle cx="{:.0}" cy="{:.0}" r="3" fill="#0a62b8"/>"##,
            x(point[0]),
            y(point[2])
        )
        .unwrap();
    }
    svg
}
