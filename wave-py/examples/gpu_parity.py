"""Lets hypothesis search for a sea, a place and a time at which the CPU and the GPU differ."""

import dataclasses

from hypothesis import given, settings
from hypothesis import strategies as st

import trochoid
from trochoid import strategies


@settings(deadline=None, derandomize=True, database=None, max_examples=60)
@given(strategies.cases(), st.booleans())
def check(case: strategies.Case, rest: bool) -> None:
    cpu = case.sea.sample(case.points, case.time, rest=rest)
    gpu = case.sea.sample(case.points, case.time, rest=rest, engine="gpu")
    for field in dataclasses.fields(cpu):
        assert getattr(cpu, field.name).tobytes() == getattr(gpu, field.name).tobytes(), field.name


if __name__ == "__main__":
    check()
    print("The same bits on", trochoid.adapters()[0])
