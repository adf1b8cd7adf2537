"""Writes settings as a scene file would hold them, so that one reader checks both."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._arguments import file_path, wrong_type


def dumps(settings: Mapping[str, Any]) -> str:
    """A key whose value is `None` is left out."""
    return "\n".join(_pairs(settings))


def _pairs(table: Mapping[str, Any]) -> list[str]:
    given = ((key, value) for key, value in table.items() if value is not None)
    return [f"{_value(key, str(key))} = {_value(key, value)}" for key, value in given]


def _value(name: str, value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if hasattr(value, "__fspath__"):
        value = file_path(name, value)
    if isinstance(value, bool | str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, Mapping):
        return f"{{{', '.join(_pairs(value))}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(_value(name, item) for item in value)}]"
    raise wrong_type(name, "a number, a name, or a list or dict of those", value)
