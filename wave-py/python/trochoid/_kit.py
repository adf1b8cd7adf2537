"""The parity kit, which proves that your own shader and GPU give the CPU's bits."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _trochoid
from ._arguments import choice, dense, floats, instances, number, wrong_type
from ._sea import Sea
from ._world import World

Kinds = str | Iterable[str] | None


class ParityError(AssertionError):
    """A shader's words are not the CPU's. The message names the first that differs.

    Experimental.
    """

    def __init__(self, message: str) -> None:
        super().__init__(message)


class ParityCase:
    """One surface as a shader reads it, calls of each exact function on it, and their results.

    Experimental. `parity_cases` gives seeded ones, and this makes one of your own sea or world.

    Args:
        positions: up to 65,536 of (x, z), in metres.
        time: in seconds.
        without_waves_below: leaves out waves of this length in metres and shorter.
        basin: 0 for the sea. A site's lakes are numbered from 1, and then its rivers.
    """

    name: str
    """A seeded case's kind and seed, such as "site-7". Any other's is empty."""
    table: NDArray[np.int32]
    """(2048, 4): `trochoid_row(block, row)` is `table[1024 * block + row]`."""
    texels: NDArray[np.int32]
    """(n, 4): what `trochoid_texel` returns. Open water has one, to have something to bind."""
    points: NDArray[np.int32]
    """(n, 8): the two arguments of `trochoid_parity`. They come in whole groups of 64."""
    expected: NDArray[np.int32]
    """(n, 16): the words that the shader must write for each point."""

    def __init__(
        self,
        sea: Sea | World,
        positions: ArrayLike,
        time: float = 0.0,
        *,
        without_waves_below: float = 0.0,
        basin: int = 0,
    ) -> None:
        if not isinstance(sea, Sea | World):
            raise wrong_type("sea", "a Sea or a World", sea)
        native = _trochoid.ParityCase(
            sea._water() if isinstance(sea, World) else sea._native_list,
            dense(floats("positions", positions, 2).reshape(-1, 2)),
            number("time", time),
            number("without_waves_below", without_waves_below),
            _arguments.count("basin", basin, least=0),
        )
        self._attach(native)

    def _attach(self, native: _trochoid.ParityCase) -> ParityCase:
        self._native, self.name = native, native.name()
        arrays = [a.reshape(-1, n) for a, n in zip(native.arrays(), (4, 4, 8, 16), strict=True)]
        self.table, self.texels, self.points, self.expected = arrays
        return self

    @classmethod
    def _from_native(cls, native: _trochoid.ParityCase) -> ParityCase:
        return cls.__new__(cls)._attach(native)

    def compare(self, words: bytes | bytearray | memoryview | NDArray[np.integer]) -> None:
        """Compares what a shader wrote, as bytes or 32-bit integers, with the CPU's words.

        Raises:
            ParityError: naming the first word that differs.
        """
        if isinstance(words, np.ndarray) and words.dtype in ("<i4", "<u4", "u1"):
            _trochoid.refuse_masked("words", words)
            self._native.compare(words.tobytes())
        elif isinstance(words, bytes | bytearray | memoryview):
            self._native.compare(bytes(words))
        else:
            raise wrong_type("words", "bytes, or an array of 32-bit integers", words)

    def __repr__(self) -> str:
        name = self.name and f" {self.name}"
        return f"<ParityCase{name}: {len(self.points)} points, {len(self.texels)} texels>"


def checked_kinds(kinds: Kinds, but: str = "") -> list[str]:
    """One kind or several, as a list. `None` is all of them, `but` one that is not offered."""
    known = [kind for kind in _trochoid.parity_kinds() if kind != but]
    if kinds is None:
        return known
    names = instances("kinds", str, [kinds] if isinstance(kinds, str) else kinds)
    if not names:
        raise ValueError("kinds must not be empty")
    return [choice("kinds", name, known) for name in names]


def parity_cases(count: int = 32, *, seed: int = 0, kinds: Kinds = None) -> Iterator[ParityCase]:
    """Seeded cases, the same as from C and the command. Experimental.

    Args:
        count: how many seeds of each kind.
        seed: the first of them.
        kinds: any of "open", "weather", "site" and "disturbed". By default it is all.
    """
    first, names = _arguments.count("seed", seed, 2**64 - 1, least=0), checked_kinds(kinds)
    seeds = range(first, first + _arguments.count("count", count))
    seeded = (_trochoid.ParityCase.seeded(name, one % 2**64) for one in seeds for name in names)
    return map(ParityCase._from_native, seeded)


def parity_shader(
    dialect: Literal["wgsl", "glsl", "hlsl", "msl", "godot"] = "wgsl",
    *,
    site: bool = True,
    disturbances: bool = True,
    part: Literal["ready", "function"] = "ready",
) -> str:
    """The shader that makes the calls of any `ParityCase`. Experimental.

    Args:
        site: whether it calls the functions for sites.
        disturbances: whether it calls those for wakes, splashes and placed waves.
        part: "ready" is a whole shader, whose opening comment says what to bind. "function" is
            only `trochoid_parity`, to put after your own copy of the library.
    """
    for name, word in {"dialect": dialect, "part": part}.items():
        if not isinstance(word, str):
            raise wrong_type(name, "a name", word)
    return _trochoid.parity_shader(dialect, bool(site), bool(disturbances), part)
