"""Finds the thickness of fin that keeps a chip coolest, for a fixed amount of aluminium."""

from scipy.optimize import minimize_scalar

import hearth

FINS, BASE, WIDTH = 8, 3, 60  # in mm
METAL = 300  # mm² in the cross-section of all fins


def heat_sink(thickness: float) -> hearth.Scene:
    """On the fitted grid a fin is exactly as thick as it is drawn, so the result is smooth."""
    top = BASE + METAL / FINS / thickness
    scene = hearth.Scene((WIDTH, top + 1), cells=60, material="aluminium", unit="mm", grid="fitted", thickness=60)
    scene.add_region(name="air", rect=(0, BASE, WIDTH, top + 1), ambient=25, h=60)
    for fin in range(FINS):
        middle = (fin + 0.5) * WIDTH / FINS
        scene.add_region(rect=(middle - thickness / 2, BASE, middle + thickness / 2, top), material="aluminium")
    return scene.add_region(name="chip", rect=(22, 0, 38, 1), power=40)


def peak(thickness: float) -> float:
    return float(hearth.run(heat_sink(thickness), until="steady").report["regions"]["chip"]["max"])


def best_thickness() -> float:
    return float(minimize_scalar(peak, bounds=(0.2, 3), method="bounded", options={"xatol": 0.005}).x)


if __name__ == "__main__":
    best = best_thickness()
    print(f"Fins of {best:.2f} mm keep the chip at {peak(best):.2f} °C")
