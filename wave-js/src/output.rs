//! Makes JavaScript's arrays and objects.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::JsValue;

pub fn array(numbers: &[f64]) -> JsValue {
    numbers.iter().map(|&number| JsValue::from(number)).collect::<Array>().into()
}

/// For a getter's result. It is a copy, so writing to it must fail rather than do nothing.
pub fn frozen(numbers: &[f64]) -> JsValue {
    Object::freeze(&Object::from(array(numbers))).into()
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (key, value) in fields {
        // A new object takes any key.
        _ = Reflect::set(&object, &JsValue::from_str(key), value);
    }
    object.into()
}
