//! The units in a GeoTIFF's key directory. Codes are those of the EPSG registry.

use super::{Crs, FOOT, Horizontal, US_SURVEY_FOOT, is_web_mercator};

const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC_CRS: u16 = 2048;
const PROJECTED_CRS: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

/// The model type of latitude and longitude.
const GEOGRAPHIC: u16 = 2;
const USER_DEFINED: u16 = 32767;

/// `numbers` and `citations` are the two tags that the keys of the `directory` may point into.
pub fn read(directory: &[u16], numbers: &[f64], citations: &str) -> Crs {
    // After a header, each key is its id, the tag that holds it, a count, and its value or index.
    let keys = directory.as_chunks::<4>().0.get(1..).unwrap_or_default();
    let get = |id: u16| keys.iter().find(|key| key[0] == id).map(|key| key[3]);
    let projection = get(PROJECTED_CRS);
    let is_geographic = match get(MODEL_TYPE) {
        Some(model) if model != USER_DEFINED => model == GEOGRAPHIC,
        _ => get(GEOGRAPHIC_CRS).is_some() && projection.or(get(LINEAR_UNIT)).is_none(),
    };
    let horizontal = match (get(LINEAR_UNIT), projection) {
        _ if is_geographic => Horizontal::Degrees,
        _ if projection == Some(3857) || is_web_mercator(citations) => Horizontal::WebMercator,
        (Some(code), _) => {
            let own = || numbers.get(usize::from(get(LINEAR_UNIT_SIZE)?)).copied();
            let unknown = || Horizontal::Unusable(format!("its unit, EPSG:{code}, is not known"));
            unit(code).or_else(own).map_or_else(unknown, Horizontal::Length)
        }
        // GeoTIFF 1.1 leaves the unit to the registry, whose names for projections in feet say so.
        (None, Some(code)) => match citations.split(['+', '|']).next().unwrap_or_default() {
            name if name.contains("(ftUS)") => Horizontal::Length(US_SURVEY_FOOT),
            name if name.contains("(ft)") => Horizontal::Length(FOOT),
            name if name.contains("UTM") || is_utm(code) => Horizontal::Length(1.0),
            _ => Horizontal::Code(code),
        },
        (None, None) => Horizontal::Unstated,
    };
    let implied = get(VERTICAL_CRS).filter(|&code| code != USER_DEFINED).map(vertical_unit);
    let stated =
        get(VERTICAL_UNIT).and_then(unit).map(|unit| unit.copysign(implied.unwrap_or(1.0)));
    Crs { horizontal, vertical: stated.or(implied) }
}

/// Metres in a unit of length.
fn unit(code: u16) -> Option<f64> {
    match code {
        9001 => Some(1.0),
        9002 => Some(FOOT),
        9003 => Some(US_SURVEY_FOOT),
        9014 => Some(6.0 * FOOT),
        9036 => Some(1000.0),
        _ => None,
    }
}

/// The UTM zones of ETRS89, NAD83 and WGS 84.
fn is_utm(code: u16) -> bool {
    matches!(code, 25828..=25838 | 26901..=26923 | 32601..=32660 | 32701..=32760)
}

/// Metres in the unit of a vertical CRS, negative if it measures depth.
fn vertical_unit(code: u16) -> f64 {
    match code {
        5754 | 6130..=6132 | 8050 | 8228 => FOOT,
        5702 | 6360 | 8052 | 10919 => US_SURVEY_FOOT,
        5614 | 8051 | 8897 => -FOOT,
        6358 | 6359 | 8053 => -US_SURVEY_FOOT,
        5336 | 5612 | 5706 | 5715 | 5734 | 5739 | 5789 | 5831 | 5861..=5867 | 5873 | 6357 => -1.0,
        7976 | 8358 | 8378 | 9287 | 9288 | 9672 | 10150 | 10151 | 10349 | 10364 => -1.0,
        10370..=10379 | 10547..=10552 | 10649 | 10650 | 10678 => -1.0,
        _ => 1.0,
    }
}
