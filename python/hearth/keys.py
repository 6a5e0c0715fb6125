"""The keys of a scene file, as types. docs/scene.md says what each means."""

import json
import numbers
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from .errors import InputError

FilePath = str | os.PathLike[str]
Numbers = Sequence[float] | NDArray[Any]
Points = Sequence[Sequence[float]] | NDArray[Any]
#: A number, a formula, a table of [time, value], or a mapping such as {"file": "weather.epw"}.
Value = float | str | Points | Mapping[str, Any]
#: Dotted keys as `--set` takes them, such as {"region.heater.power": 80}.
Settings = Mapping[str, Any]
Side = Literal["left", "right", "bottom", "top", "back", "front", "all"]


class DomainKeys(TypedDict, total=False):
    unit: Literal["m", "cm", "mm", "um", "in", "ft"]
    grid: Literal["uniform", "fitted"]
    geometry: Literal["planar", "axisymmetric"]
    thickness: float
    initial: float | FilePath
    faces: Mapping[str, Value]
    heat_flows: Literal["x", "y"]


class SurfaceKeys(TypedDict, total=False):
    name: str
    temperature: Value
    ambient: Value
    h: Value
    resistance: float
    emissivity: float
    flux: Value
    surface_emissivity: float
    velocity: Sequence[Value]


class BoundaryKeys(SurfaceKeys, total=False):
    span: Numbers
    open: bool


class RegionKeys(SurfaceKeys, total=False):
    rect: Numbers
    circle: Numbers
    polygon: Points
    stroke: Points
    width: float
    image: FilePath
    invert: bool
    z: Numbers
    material: str
    cavity: Literal["unventilated", "slightly ventilated"]
    power: Value
    power_density: Value
    initial: float | str
    erase: bool


class MaterialKeys(TypedDict, total=False):
    density: Value
    specific_heat: Value
    melts_at: float | Numbers
    latent_heat: float
    emissivity: float
    transparent: bool
    viscosity: float
    expansion: float


class ThermostatKeys(TypedDict, total=False):
    on_below: float
    off_above: float
    on_above: float
    off_below: float
    starts: Literal["on", "off"]


def toml_value(value: object) -> str:
    """On one line, as `--set` needs it. A key whose value is None is left out."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, os.PathLike):
        value = os.path.abspath(value)
    if isinstance(value, str | bool):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, numbers.Real):
        return repr(value if isinstance(value, int) else float(value))
    if isinstance(value, Mapping):
        return "{" + toml_table(value, ", ") + "}"
    if isinstance(value, Sequence):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    raise InputError(f"a scene holds numbers, text, lists and mappings, and not {value!r:.60}")


def toml_table(table: Mapping[Any, Any], between: str = "\n") -> str:
    return between.join(
        f"{toml_value(str(key))} = {toml_value(value)}" for key, value in table.items() if value is not None
    )


def setting_words(settings: Settings | None) -> list[str]:
    return [f"{key}={toml_value(value)}" for key, value in (settings or {}).items()]
