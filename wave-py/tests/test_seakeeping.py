"""Response amplitude operators. The core's tests compare their amplitudes with Capytaine's."""

import numpy as np
import pytest

from trochoid import GRAVITY, Hull


@pytest.mark.parametrize(("axes", "pitch"), [("y-up", 90), ("ned", 90), ("enu", -90)])
def test_in_long_waves_a_raft_moves_as_the_water_does(axes, pitch):
    raft = Hull.box((4, 1, 2) if axes == "y-up" else (4, 2, 1), density=300, axes=axes)
    periods = np.array([9.0, 12.0])
    found = raft.response(periods, heading=[180, 90], amplitude=0.1)
    slope = np.degrees((2 * np.pi / periods) ** 2 / GRAVITY)
    # Water moves along the waves as sin(ωt), and the surface rises along them as sin(ωt).
    expected = [
        (found.heave, 0, 1, 0),
        (found.surge, 0, 1, 90),
        (found.sway, 1, 1, -90),
        (found.pitch, 0, slope, pitch),
        (found.roll, 1, slope, pitch),
    ]
    for motion, column, amplitude, phase in expected:
        assert motion.amplitude[:, column] == pytest.approx(amplitude, rel=0.06)
        assert motion.phase[:, column] == pytest.approx(phase, abs=4)


def test_mistakes_are_named(raft):
    with pytest.raises(ValueError, match="period must be from 0.1 to 100"):
        raft.response([5, np.nan])
    with pytest.raises(ValueError, match="at most 100,000 pairs"):
        raft.response(np.ones(1000), np.ones(1000))
    with pytest.warns(UserWarning), pytest.raises(ValueError, match="hull must float"):
        Hull.box((1, 1, 1), density=3000).response(5)
