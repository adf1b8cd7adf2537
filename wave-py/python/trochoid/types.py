"""The types of options and arguments, for your own annotations."""

from ._axes import AxesName
from ._bodies import Actions, BodyOptions, Motion
from ._control import Controller, Freedom, Schedule
from ._hull import HullOptions
from ._picture import View
from ._query import Engine
from ._sea import SeaOptions
from ._waves import SpectrumOptions

__all__ = [
    "Actions",
    "AxesName",
    "BodyOptions",
    "Controller",
    "Engine",
    "Freedom",
    "HullOptions",
    "Motion",
    "Schedule",
    "SeaOptions",
    "SpectrumOptions",
    "View",
]
