"""Run in a fresh environment with only the package and NumPy: it samples, floats and renders."""

import sys
from importlib import metadata, resources

import trochoid

assert trochoid.__file__.startswith(sys.prefix), trochoid.__file__
assert "-abi3-" in metadata.distribution("trochoid").read_text("WHEEL")
assert all((resources.files("trochoid") / name).is_file() for name in ("py.typed", "_trochoid.pyi"))

assert abs(trochoid.Sea(trochoid.Wave(50, 1)).height([(0, 0)])[0] - 1) < 1e-3
run = trochoid.Sea().simulate(
    trochoid.Hull.box((4, 1, 2), draft=0.2), duration=20, position=(0, 1, 0)
)
assert abs(run.heave[-1] - 0.3) < 1e-3
red, _, blue = trochoid.Sea.load("ocean").render(size=(96, 54))[-15:].mean(axis=(0, 1))
assert blue > red
print("It samples, floats and renders, from", trochoid.__file__)
