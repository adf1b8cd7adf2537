import os
import sys
from pathlib import Path

import numpy as np
import pytest

import trochoid

os.environ["MPLBACKEND"] = "Agg"
sys.path.append(str(Path(__file__).parents[1] / "examples"))


@pytest.fixture(scope="session")
def sea():
    return trochoid.Sea.jonswap(height=4, period=9, seed=7)


@pytest.fixture(scope="session")
def raft():
    return trochoid.Hull.box((4, 1, 2), density=410)


@pytest.fixture
def points():
    return np.random.default_rng(1).uniform(-300, 300, (200, 2))
