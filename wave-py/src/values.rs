//! Converts Python's dicts, lists and numbers to the values that the scene reader takes.

use crate::error::{Error, Result};
use crate::missing::refuse_masked;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use wave_io::Value;

/// Deeper than any table of a scene. It stops a list that contains itself.
const MAX_DEPTH: usize = 16;

/// A mapping as a table. A key whose value is `None` is left out.
pub fn table(mapping: &Bound<'_, PyMapping>) -> Result<Value> {
    nested_table(mapping, 0)
}

fn nested_table(mapping: &Bound<'_, PyMapping>, depth: usize) -> Result<Value> {
    let mut entries = Vec::new();
    for item in mapping.items()? {
        let (key, object): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
        if !object.is_none() {
            let key = key.str()?.to_string();
            let value = convert(&key, &object, depth + 1)?;
            entries.push((key, value));
        }
    }
    Ok(Value::table(entries))
}

fn convert(key: &str, object: &Bound<'_, PyAny>, depth: usize) -> Result<Value> {
    let py = object.py();
    if depth > MAX_DEPTH {
        return Err(Error::value(format_args!("{key} must be nested at most {MAX_DEPTH} deep")));
    }
    Ok(if object.is_instance_of::<PyBool>() {
        object.is_truthy()?.into()
    } else if object.is_instance_of::<PyInt>()
        && let Ok(whole) = object.extract::<u64>()
    {
        whole.into()
    } else if object.is_instance_of::<PyInt>() || object.is_instance_of::<PyFloat>() {
        let too_large = |_| Error::value(format_args!("{key} is too large for a float"));
        object.extract::<f64>().map_err(too_large)?.into()
    } else if object.is_instance_of::<PyString>() {
        object.extract::<String>()?.into()
    } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        let items = object.try_iter()?.map(|item| convert(key, &item?, depth + 1));
        items.collect::<Result<Vec<_>>>()?.into()
    } else if let Ok(mapping) = object.cast::<PyMapping>() {
        nested_table(mapping, depth)?
    } else if object.hasattr("__fspath__")? {
        convert(key, &py.import("os.path")?.call_method1("expanduser", (object,))?, depth + 1)?
    } else if is_numpy(object)? {
        refuse_masked(key, object)?;
        convert(key, &object.call_method0("tolist")?, depth + 1)?
    } else {
        let got = py.import("reprlib")?.call_method1("repr", (object,))?;
        let rule = "must be a number, a name, or a list or dict of those";
        return Err(PyTypeError::new_err(format!("{key} {rule}, got {got}")).into());
    })
}

fn is_numpy(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    let numpy = object.py().import("numpy")?;
    Ok(object.is_instance(&numpy.getattr("ndarray")?)?
        || object.is_instance(&numpy.getattr("generic")?)?)
}
