"""Water whose CPU and GPU give the same bits: seas, floating bodies and pictures.

    sea = trochoid.Sea.jonswap(height=4.0, period=9.0, seed=7, physics=2)
    sea.height((12.0, -3.5), time=np.arange(0, 600, 0.25))
    sea.simulate(trochoid.Hull.model("boat", physics=2), duration=60).plot()

Units are metres, seconds and kilograms, and angles are in degrees. Axes are right-handed with Y
up, so a point on the water is (x, z). A direction is where waves travel to: 0 along +X and 90
along +Z. A rotation is a quaternion (x, y, z, w). A sea or a hull can instead have
`axes="enu"` or `axes="ned"`.
"""

from . import types
from ._batch import SeaBatch
from ._buoy import BuoyFile
from ._camera import Camera, Capture
from ._events import Calm, GreatWave, Line, Splash
from ._gpu import Parity, adapters, shader
from ._hull import Foil, Hull, Probe, Propeller, Sail, Thruster
from ._kinematics import Imu, Kinematics, State, rotation
from ._kit import ParityCase, ParityError, parity_cases, parity_shader
from ._motion import Trajectory
from ._picture import Picture
from ._results import (
    Breaker,
    Hydrostatics,
    Load,
    LocalWaves,
    Sample,
    Summary,
    Tension,
    Water,
)
from ._sea import Sea
from ._seakeeping import Rao, Response
from ._site import Bed, FlowMap, Lake, Noise, River, Surf
from ._trochoid import GRAVITY, WATER_DENSITY, GpuError, __version__, presets
from ._waves import Spectrum, Tide, Wave, Wind, coming_from
from ._world import World

__all__ = [
    "GRAVITY",
    "WATER_DENSITY",
    "Bed",
    "Breaker",
    "BuoyFile",
    "Calm",
    "Camera",
    "Capture",
    "FlowMap",
    "Foil",
    "GpuError",
    "GreatWave",
    "Hull",
    "Hydrostatics",
    "Imu",
    "Kinematics",
    "Lake",
    "Line",
    "Load",
    "LocalWaves",
    "Noise",
    "Parity",
    "ParityCase",
    "ParityError",
    "Picture",
    "Probe",
    "Propeller",
    "Rao",
    "Response",
    "River",
    "Sail",
    "Sample",
    "Sea",
    "SeaBatch",
    "Spectrum",
    "Splash",
    "State",
    "Summary",
    "Surf",
    "Tension",
    "Thruster",
    "Tide",
    "Trajectory",
    "Water",
    "Wave",
    "Wind",
    "World",
    "__version__",
    "adapters",
    "coming_from",
    "parity_cases",
    "parity_shader",
    "presets",
    "rotation",
    "shader",
    "types",
]
