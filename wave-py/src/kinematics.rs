//! Angles, rotated vectors and sensors, for flat arrays of bodies.

use crate::error::Result;
use crate::motion::read_state;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use wave_core::float::{Acceleration, State};
use wave_core::glam::{DQuat, DVec3};

type Rows<'py> = PyReadonlyArray1<'py, f64>;
type Numbers<'py> = Result<Bound<'py, PyArray1<f64>>>;

fn each<'py, const IN: usize, const OUT: usize>(
    rows: &Rows<'py>,
    convert: impl Fn(&[f64; IN]) -> [f64; OUT],
) -> Numbers<'py> {
    Ok(PyArray1::from_iter(rows.py(), rows.as_slice()?.as_chunks().0.iter().flat_map(convert)))
}

/// Heading, pitch and roll in degrees, for each quaternion.
#[pyfunction]
pub fn to_angles(rotations: Rows<'_>) -> Numbers<'_> {
    each(&rotations, |&rotation| State::angles_of(DQuat::from_array(rotation)))
}

/// The reverse of [`to_angles`].
#[pyfunction]
pub fn from_angles(angles: Rows<'_>) -> Numbers<'_> {
    each(&angles, |&[heading, pitch, roll]| State::rotation_of(heading, pitch, roll).to_array())
}

/// A row is a quaternion and the vector that it turns.
#[pyfunction]
pub fn rotate(rows: Rows<'_>) -> Numbers<'_> {
    each(&rows, |row: &[f64; 7]| {
        (DQuat::from_slice(row).normalize() * DVec3::from_slice(&row[4..])).to_array()
    })
}

/// A row is a state, a linear and an angular acceleration, and an offset from the centre of mass.
#[pyfunction]
pub fn specific_force(rows: Rows<'_>) -> Numbers<'_> {
    each(&rows, |row: &[f64; 22]| {
        let [linear, angular, arm] = [13, 16, 19].map(|first| DVec3::from_slice(&row[first..]));
        let state = read_state(&std::array::from_fn(|index| row[index]));
        Acceleration { linear, angular }.specific_force(&state, arm).to_array()
    })
}
