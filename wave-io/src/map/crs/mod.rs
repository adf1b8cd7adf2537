//! The units of a coordinate reference system (CRS), which are all that a map needs of it.

pub mod geokeys;
pub mod prj;

use glam::DVec2;

const FOOT: f64 = 0.3048;
const US_SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// A cell that is smaller than this, and has no unit, is probably in degrees.
const SMALLEST_CELL: f64 = 0.01;

/// The unit of a map's cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Horizontal {
    /// The file has no CRS.
    #[default]
    Unstated,
    /// So many metres.
    Length(f64),
    /// Latitude and longitude.
    Degrees,
    /// Metres that grow with latitude.
    WebMercator,
    /// A projection that is given by its EPSG code alone.
    Code(u16),
    /// The cell size cannot be used, for this reason.
    Unusable(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crs {
    pub horizontal: Horizontal,
    /// Metres in the unit of height, if that is stated. It is negative for depths.
    pub vertical: Option<f64>,
}

impl Crs {
    /// Metres in the unit of a `cell`, and any doubt about that; or why it has none.
    pub fn horizontal_unit(&self, cell: DVec2) -> Result<(f64, Option<String>), String> {
        let cure =
            "Reproject it to metres, as with gdalwarp -t_srs and its UTM zone, or set extent";
        let doubt = match &self.horizontal {
            Horizontal::Length(metres) => return Ok((*metres, None)),
            Horizontal::Degrees => return Err(format!("the file's cells are in degrees. {cure}")),
            Horizontal::Unusable(reason) => return Err(format!("{reason}. {cure}")),
            Horizontal::Unstated if cell.min_element() < SMALLEST_CELL => {
                let size = cell.min_element();
                return Err(format!("a cell of {size:?} with no unit looks like degrees. {cure}"));
            }
            Horizontal::Unstated => None,
            Horizontal::WebMercator => Some(
                "Web Mercator stretches lengths by 1 / cos(latitude); set extent to the true size"
                    .to_owned(),
            ),
            Horizontal::Code(code) => Some(format!(
                "it names EPSG:{code} but no unit, so metres are assumed; if they are feet, set \
                 extent and scale"
            )),
        };
        Ok((1.0, doubt))
    }

    /// Metres in the unit of height, and any doubt about that.
    pub fn vertical_unit(&self) -> (f64, Option<String>) {
        match (self.vertical, &self.horizontal) {
            (Some(unit), _) if unit < 0.0 => {
                let doubt = "it says that its values are depths, so they are negated; if they are \
                             heights, set scale =";
                (unit, Some(format!("{doubt} {:?}", -unit)))
            }
            (Some(unit), _) => (unit, None),
            (None, &Horizontal::Length(unit)) if (unit - FOOT).abs() < 1e-3 => {
                let doubt = "its cells are in feet and its heights have no unit, so feet are \
                             assumed; set scale = 0.3048 to confirm that, or scale = 1 for metres";
                (unit, Some(doubt.into()))
            }
            (None, _) => (1.0, None),
        }
    }
}

/// Metres in a unit of length, by any of its usual names.
pub fn unit_named(name: &str) -> Option<f64> {
    let letters = name.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase());
    match letters.collect::<String>().as_str() {
        "m" | "metre" | "metres" | "meter" | "meters" => Some(1.0),
        "cm" | "centimetre" | "centimetres" | "centimeter" | "centimeters" => Some(0.01),
        "mm" | "millimetre" | "millimetres" | "millimeter" | "millimeters" => Some(0.001),
        "km" | "kilometre" | "kilometres" | "kilometer" | "kilometers" => Some(1000.0),
        "ft" | "foot" | "feet" | "internationalfoot" | "internationalfeet" => Some(FOOT),
        "usft" | "ftus" | "footus" | "ussurveyfoot" | "ussurveyfeet" => Some(US_SURVEY_FOOT),
        "fathom" | "fathoms" => Some(6.0 * FOOT),
        _ => None,
    }
}

/// Whether a projection's name or description is that of Web Mercator.
fn is_web_mercator(text: &str) -> bool {
    let text = text.to_lowercase().replace(['_', '-'], " ");
    text.contains("pseudo mercator") || text.contains("web mercator")
}
