//! The TypeScript types of arguments. At run time each is any value, which `input` checks.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

macro_rules! types {
    ($($Name:ident = $typescript:tt;)*) => {
        #[wasm_bindgen]
        extern "C" {
            $(#[wasm_bindgen(typescript_type = $typescript)] pub type $Name;)*
        }
    };
}

types! {
    Number = "number";
    Numbers = "ArrayLike<number>";
    Bytes = "Uint8Array";
    Point = "Readonly<Vec2>";
    Vector = "Readonly<Vec3>";
    Rotation = "Readonly<Quaternion>";
    Controls = "readonly number[]";
    SeaDesc = "SeaDesc";
    Weather = "Weather";
    Options = "QueryOptions";
    HullDesc = "HullDesc";
    Dialect = "Dialect";
    ShaderOptions = "ShaderOptions";
}
