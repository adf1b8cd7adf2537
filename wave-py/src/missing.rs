//! Refuses arrays with missing data, which NumPy's conversions would pass on as ordinary numbers.

use crate::error::{Error, Result};
use numpy::PyUntypedArray;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyTuple};

/// More axes than any argument has. It stops a list that contains itself.
const MAX_DEPTH: usize = 64;

/// Refuses a masked array that has any entry masked, alone or anywhere in nested lists.
#[pyfunction]
pub fn refuse_masked(name: &str, value: &Bound<'_, PyAny>) -> Result {
    if has_masked_entries(name, value, 0)? {
        return Err(Error::value(format_args!(
            "{name} must have no masked entries: give them values with .filled(value), or leave \
             them out"
        )));
    }
    Ok(())
}

fn has_masked_entries(name: &str, value: &Bound<'_, PyAny>, depth: usize) -> PyResult<bool> {
    let py = value.py();
    if value.is_instance_of::<PyFloat>()
        || value.is_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyUntypedArray>()
    {
        return Ok(false);
    }
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        if depth == MAX_DEPTH {
            return Err(PyTypeError::new_err(format!(
                "{name} must be nested at most {MAX_DEPTH} deep"
            )));
        }
        for item in value.try_iter()? {
            if has_masked_entries(name, &item?, depth + 1)? {
                return Ok(true);
            }
        }
        return Ok(false);
    }
    if !value.hasattr(intern!(py, "__array__"))? {
        return Ok(false);
    }
    // A netCDF variable is no array itself, but converts to a masked one. What cannot be converted
    // at all is left for the caller to refuse by name.
    let Ok(array) = py.import("numpy")?.call_method1("asanyarray", (value,)) else {
        return Ok(false);
    };
    Ok(!array.is_exact_instance_of::<PyUntypedArray>()
        && py.import("numpy.ma")?.call_method1("is_masked", (array,))?.is_truthy()?)
}
