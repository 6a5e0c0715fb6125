"""A problem to solve."""

import os
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Self, Unpack

from . import _core
from .errors import NO_FILE, InputError
from .keys import (
    BoundaryKeys,
    DomainKeys,
    FilePath,
    MaterialKeys,
    Numbers,
    RegionKeys,
    Settings,
    Side,
    ThermostatKeys,
    Value,
    setting_words,
    toml_table,
)


class Scene:
    """A scene, with the keys of a scene file. It is always valid: a change that would spoil it raises InputError and
    leaves it as it was. Relative paths start at the working folder. The methods that change it return it.

    >>> wall = Scene((300, 100), cells=60, material="brick", unit="mm")
    >>> wall.add_boundary("left", name="room", ambient=20, resistance=0.13)
    """

    #: What an importer assumed.
    notes: tuple[str, ...] = ()
    _checked: _core.Scene

    def __init__(
        self,
        size: Numbers,
        cells: int,
        material: str,
        *,
        title: str | None = None,
        materials: Mapping[str, Mapping[str, Any]] | None = None,
        **domain: Unpack[DomainKeys],
    ) -> None:
        """`size` is (width, height) or (width, height, depth). `material` is the library's, or one of `materials`."""
        self._read(
            toml_table(
                {
                    "title": title,
                    "materials": materials,
                    "domain": {"size": size, "cells": cells, "material": material, **domain},
                }
            )
        )

    @classmethod
    def load(cls, source: FilePath, set: Settings | None = None) -> Self:
        """Reads a scene file, or one of built_in_scenes(). `set` acts as if the file had said so."""
        return cls._holding(_core.load_scene(source, setting_words(set)))

    @classmethod
    def from_dict(cls, keys: Mapping[str, Any]) -> Self:
        """From the file's own keys. NumPy's arrays and numbers will do."""
        return cls._holding(_core.parse_scene(toml_table(keys), NO_FILE, []))

    def to_dict(self) -> dict[str, Any]:
        """A copy with the file's own keys, and absolute paths."""
        return tomllib.loads(self._checked.toml())

    def save(self, path: FilePath) -> None:
        self._checked.save(os.path.abspath(path))

    def copy(self) -> Self:
        copy = self._holding(self._checked)
        copy.notes = self.notes
        return copy

    def set(self, settings: Settings) -> Self:
        """Changes values as `--set` does: scene.set({"region.heater.power": 80, "flow.gravity": [0, -1.6]})."""
        return self._read(self._checked.toml(), settings) if settings else self

    def add_region(self, **keys: Unpack[RegionKeys]) -> Self:
        """Lays one shape on top: a part of the body, or with a surface's keys, surroundings."""
        return self._append("region", [keys])

    def add_regions(self, regions: Iterable[RegionKeys]) -> Self:
        """The same for many. Each call checks the whole scene, so this is far faster than a loop."""
        return self._append("region", regions)

    def add_boundary(self, side: Side | Sequence[Side], **keys: Unpack[BoundaryKeys]) -> Self:
        """A condition on the domain's edges, which are otherwise insulated."""
        return self._append("boundary", [{"side": side, **keys}])

    def add_probe(self, name: str, at: Numbers) -> Self:
        """Reads the temperature at (x, y) or (x, y, z)."""
        return self._append("probe", [{"name": name, "at": at}])

    def add_contact(self, *between: str, resistance: float) -> Self:
        """A resistance in m²K/W between two regions or materials, or round one."""
        return self._append("contact", [{"between": between, "resistance": resistance}])

    def add_thermostat(self, probe: str, switches: str, **keys: Unpack[ThermostatKeys]) -> Self:
        """Switches the heaters, fluxes and fans of one name by a probe's temperature."""
        return self._append("thermostat", [{"probe": probe, "switches": switches, **keys}])

    def add_material(self, name: str, conductivity: Value, **keys: Unpack[MaterialKeys]) -> Self:
        """Defines or replaces it. The conductivity is in W/mK, and may be a mapping with x, y and z."""
        whole = self.to_dict()
        whole.setdefault("materials", {})[name] = {"conductivity": conductivity, **keys}
        return self._read(toml_table(whole))

    def remove(self, kind: Literal["region", "boundary", "probe", "contact", "thermostat"], which: str | int) -> Self:
        """Removes all entries of that name, or the one with that index."""
        whole = self.to_dict()
        entries = whole.get(kind, [])
        whole[kind] = [
            entry for n, entry in enumerate(entries) if which not in (entry.get("name"), n, n - len(entries))
        ]
        if len(whole[kind]) == len(entries):
            raise InputError(f"the scene has no {kind} {which!r}")
        return self._read(toml_table(whole))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and self._checked.equals(other._checked)

    def __str__(self) -> str:
        return self._checked.toml()

    def __getstate__(self) -> tuple[str, tuple[str, ...]]:
        return self._checked.toml(), self.notes

    def __setstate__(self, state: tuple[str, tuple[str, ...]]) -> None:
        self._read(state[0]).notes = state[1]

    @classmethod
    def _holding(cls, checked: _core.Scene) -> Self:
        scene = cls.__new__(cls)
        scene._checked = checked
        return scene

    def _read(self, toml: str, settings: Settings | None = None) -> Self:
        self._checked = _core.parse_scene(toml, NO_FILE, setting_words(settings))
        return self

    def _append(self, kind: str, entries: Iterable[Mapping[str, Any]]) -> Self:
        return self._read(self._checked.toml() + "".join(f"\n[[{kind}]]\n{toml_table(entry)}" for entry in entries))


#: A Scene, a mapping with a file's keys, the path of a file, or a built-in name.
SceneLike = Scene | Mapping[str, Any] | FilePath


def scene_from(source: SceneLike, settings: Settings | None = None) -> Scene:
    """A scene of the caller's own, whatever becomes of the source."""
    if isinstance(source, Scene):
        return source.copy().set(settings or {})
    if isinstance(source, Mapping):
        return Scene.from_dict(source).set(settings or {})
    return Scene.load(source, settings)


def library_materials() -> dict[str, dict[str, Any]]:
    """The built-in materials, with their keys."""
    return {name: tomllib.loads(toml) for name, toml in _core.library_materials()}
