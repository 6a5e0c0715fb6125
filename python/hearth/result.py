"""What a run leaves. All of it is on the host and is its own, so it outlives the simulation, and it pickles."""

import io
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from .errors import InputError
from .scene import Scene

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Array = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class History:
    """Readings over time: seconds, and by name °C and watts into the body. NaN where a name did not exist."""

    time: Array
    probes: dict[str, Array]
    heat_flow: dict[str, Array]

    def plot(self, axes: "Axes | None" = None) -> "Axes":
        """Draws the probes with Matplotlib."""
        axes = axes or new_axes()
        lines = [axes.plot(self.time, temperatures)[0] for temperatures in self.probes.values()]
        axes.set(xlabel="Time, s", ylabel="Temperature, °C")
        for text in axes.legend(lines, list(self.probes)).get_texts():
            text.set_parse_math(False)
        return axes


@dataclass(frozen=True, eq=False)
class Result:
    """The arrays have the shape (rows, columns) from the bottom up, or (layers, rows, columns) from the back."""

    #: With the keys of `hearth run --json`.
    report: dict[str, Any]
    #: In °C. Surroundings hold their own temperature, or else NaN.
    temperature: Array = field(repr=False)
    #: An index into `material_names`, and -1 in surroundings.
    material: NDArray[np.int32] = field(repr=False)
    material_names: list[str] = field(repr=False)
    #: The lines between the cells, in metres: along x, along y and, with depth, along z.
    edges: tuple[Array, ...] = field(repr=False)
    history: History = field(repr=False)
    scene: Scene = field(repr=False)

    @property
    def body(self) -> NDArray[np.bool_]:
        """Which cells belong to the body, and not to surroundings."""
        return self.material >= 0

    @property
    def x(self) -> Array:
        """The centres of the columns, in metres."""
        return centres(self.edges[0])

    @property
    def y(self) -> Array:
        """The centres of the rows, in metres."""
        return centres(self.edges[1])

    @property
    def z(self) -> Array | None:
        """The centres of the layers, in metres. None in a plane."""
        return centres(self.edges[2]) if len(self.edges) == 3 else None

    def plot(
        self,
        axes: "Axes | None" = None,
        *,
        across: Literal["x", "y", "z"] = "z",
        at: float | None = None,
        isotherms: bool = True,
        **style: Any,
    ) -> "Axes":
        """Draws the body's temperature with Matplotlib, in metres. `style` goes to `pcolormesh`.

        With depth, it is the slice across that axis at `at` metres, by default through the hottest cell."""
        axes = axes or new_axes()
        values = np.where(self.body, self.temperature, np.nan)
        edges = dict(zip("xyz", self.edges))
        time = self.report["time"]
        title = "Steady state" if time is None else f"t = {time:g} s"
        if values.ndim == 3:
            axis, lines = "zyx".index(across), edges.pop(across)
            if at is None:
                at = centres(lines)[np.unravel_index(np.nanargmax(values), values.shape)[axis]]
            if not lines[0] <= at <= lines[-1] * (1 + 1e-9):
                raise InputError(f"at = {at} is outside the body, which ends at {across} = {lines[-1]:g} metres")
            values = values.take(np.searchsorted(lines[1:-1], at), axis)
            title += f", {across} = {at:.4g} m"
        (right, columns), (up, rows) = edges.items()
        mesh = axes.pcolormesh(columns, rows, values, **{"cmap": "inferno", "rasterized": True, **style})
        low, high = mesh.get_clim()
        if isotherms and min(values.shape) > 1 and high - low > 1e-6:
            axes.clabel(axes.contour(centres(columns), centres(rows), values, colors="grey", linewidths=0.6), fmt="%g")
        axes.set(xlabel=f"{right}, m", ylabel=f"{up}, m", title=title, aspect="equal")
        axes.figure.colorbar(mesh, ax=axes, label="Temperature, °C")
        return axes

    def _repr_png_(self) -> bytes:
        """For Jupyter."""
        from matplotlib.figure import Figure

        figure = Figure(layout="compressed")
        self.plot(figure.add_subplot())
        picture = io.BytesIO()
        figure.savefig(picture, format="png", bbox_inches="tight")
        return picture.getvalue()


def centres(edges: Array) -> Array:
    return (edges[:-1] + edges[1:]) / 2


def new_axes() -> "Axes":
    from matplotlib import pyplot  # it takes half a second, and most runs never draw

    return pyplot.subplots(layout="compressed")[1]
