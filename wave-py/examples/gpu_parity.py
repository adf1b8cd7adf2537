"""Lets hypothesis search for a sea, a place and a time at which the CPU and the GPU differ."""

import dataclasses

from hypothesis import given, settings
from hypothesis import strategies as st

import trochoid

spectra = st.builds(
    trochoid.Spectrum.jonswap,
    height=st.floats(0, 15),
    period=st.floats(1, 20),
    direction=st.floats(-180, 180),
    choppiness=st.floats(0, 3),
    waves=st.integers(1, 128),
)
waves = st.builds(
    trochoid.Wave,
    wavelength=st.floats(0.05, 2000),
    amplitude=st.floats(0, 5),
    direction=st.floats(-180, 180),
)
seas = st.builds(
    trochoid.Sea,
    st.lists(spectra, max_size=1),
    st.lists(waves, max_size=4),
    seed=st.integers(0, 2**64 - 1),
    depth=st.none() | st.floats(1, 100),
    physics=st.just(2),
)
coordinates = st.floats(-1e7, 1e7)
points = st.lists(st.tuples(coordinates, coordinates), min_size=1, max_size=50)


@settings(deadline=None, derandomize=True, database=None, max_examples=60)
@given(seas, points, st.floats(-3e9, 3e9), st.booleans())
def check(sea: trochoid.Sea, points: list[tuple[float, float]], time: float, rest: bool) -> None:
    cpu = sea.sample(points, time, rest=rest)
    gpu = sea.sample(points, time, rest=rest, engine="gpu")
    for field in dataclasses.fields(cpu):
        assert getattr(cpu, field.name).tobytes() == getattr(gpu, field.name).tobytes(), field.name


if __name__ == "__main__":
    check()
    print("The same bits on", trochoid.adapters()[0])
