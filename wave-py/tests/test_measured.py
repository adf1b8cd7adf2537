"""Seas from xarray, against the statistics that wavespectra finds for the same spectra."""

import numpy as np
import pytest
import xarray as xr
from wavespectra.construct import construct_partition

from trochoid import Sea, Wave


def spectrum(hs=2.0, bearing=250.0):
    peak = {"freq": np.arange(0.04, 0.4, 0.005), "fp": 0.1, "hs": hs}
    spread = {"dir": np.arange(0, 360, 10), "dm": bearing, "dspr": 20}
    return construct_partition("jonswap", "cartwright", peak, spread)


def over_time(*records):
    hours = np.datetime64("2024-03-01T12") + np.arange(len(records))
    return xr.concat(records, xr.DataArray(hours.astype("M8[ns]"), dims="time"))


@pytest.mark.parametrize("axes", ["y-up", "enu", "ned"])
def test_height_period_and_bearing_are_wavespectras(axes):
    data = spectrum()
    sea = Sea.measured(data, waves=256, axes=axes)
    assert sea.summary().significant_height == pytest.approx(float(data.spec.hs()), rel=0.01)
    assert sea.summary().mean_period == pytest.approx(float(data.spec.tm01()), rel=0.02)
    waves = sea.waves()
    x, second = waves.kx, waves["kz" if axes == "y-up" else "ky"]
    east, north = {"y-up": (x, -second), "enu": (x, second), "ned": (second, x)}[axes]
    weight = waves.amplitude**2 / np.hypot(east, north)
    bearing = np.degrees(np.arctan2(-east @ weight, -north @ weight)) % 360
    assert bearing == pytest.approx(float(data.spec.dm()), abs=2)


def test_layout_changes_nothing():
    data = spectrum()
    shuffled = data.roll(dir=7, roll_coords=True).isel(freq=slice(None, None, -1)).T
    forms = shuffled, data.expand_dims(site=[3], time=[0]), data.to_dataset(name="efth")
    for form in *forms, data.chunk():
        assert Sea(form, physics=2) == Sea.measured(data)
    assert Sea(data, Wave(50, 0.1), physics=2).summary().waves == 65
    assert Sea(data.spec.oned()).summary().significant_height == pytest.approx(2, rel=0.01)


def test_records_become_weather_and_an_empty_one_is_passed_over():
    sea = Sea.measured(over_time(spectrum(1), spectrum(3), spectrum() * np.nan, spectrum(2)))
    heights = [sea.summary(3600 * hour).significant_height for hour in (0, 1, 3, 2)]
    assert heights[:3] == pytest.approx([1, 3, 2], rel=0.01) and 2.1 < heights[3] < 2.9


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.expand_dims(site=2), "choose one 'site'"),
        (lambda data: data.rename(freq="f"), "must have the dimension 'freq'"),
        (lambda data: data.drop_vars("dir"), "'dir' must have coordinates"),
        (lambda data: data.to_dataset(name="d2fd"), "must have the variable 'efth'"),
        (lambda data: data.assign_attrs(units="m2 s rad-1"), "per degree"),
        (lambda data: over_time(data, data.where(data.freq > 0.1)), "values at 2024-03-01T13"),
        (lambda data: over_time(data, data).isel(time=[0, 0]), "times must all differ"),
        (lambda data: data.isel(dir=[]), "must not be empty"),
        (lambda data: data[:2, :2].expand_dims(time=range(16385)), "at most 16384 times"),
        (lambda data: data.expand_dims(time=range(16384)), "at most 8388608 values"),
        (lambda data: -data, "density"),
    ],
)
def test_mistakes_are_named(change, message):
    with pytest.raises(ValueError, match=message):
        Sea.measured(change(spectrum()))
