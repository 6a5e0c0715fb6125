"""What the importers share."""

import contextlib
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ..errors import HearthWarning, InputError
from ..scene import Scene

MOST_BYTES = 64 << 20  # of one file, as for a scene


@dataclass(frozen=True)
class Part:
    """Watts put into the outer copper under a rectangle. Its centre is in mm from the board's bottom left corner."""

    name: str
    x: float
    y: float
    width: float
    height: float
    watts: float
    side: Literal["top", "bottom"] = "top"


@dataclass
class Imported:
    keys: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def scene(self) -> Scene:
        scene = Scene.from_dict(self.keys)
        scene._checked.check_fitted_grid_fits()
        scene.notes = tuple(self.notes)
        return scene

    def scene_with_warnings(self) -> Scene:
        for warning in self.warnings:
            warnings.warn(warning, HearthWarning, stacklevel=3)
        return self.scene()


def check_size(name: object, size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"{name} has {size >> 20} MiB, which is over the limit of {MOST_BYTES >> 20}")


@contextlib.contextmanager
def reading(name: object, kind: str) -> Iterator[None]:
    """The libraries raise all manner of exceptions on a broken file."""
    try:
        yield
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror or error}") from error
    except Exception as error:
        raise InputError(f"{name} cannot be read as {kind}: {str(error)[:200] or type(error).__name__}") from error


def listed(items: Sequence[str], most: int = 10) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")
