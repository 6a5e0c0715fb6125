#!/usr/bin/env python3
"""Takes the gallery's thumbnails and the manual's pictures from the real window. Build again to embed the former."""
import argparse
import contextlib
import tempfile
from pathlib import Path

import numpy as np
from display import open_display
from driver import Viewer
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
THUMBNAIL = (480, 200)

# The simulated seconds at which each scene looks its best, and the height of the crop's middle, from the top.
MOMENTS = {"fireplace": (5000, 0), "chip": (100, 0.5), "heat-cloak": (250, 0.5), "metal-and-wood": (8, 0.5),
           "rod-race": (60, 0.2), "seasons": (1.6e7, 0), "thermal-bridge": (0, 0.5), "underfloor-heating": (7000, 0.5),
           "vacuum-flask": (9000, 0.5), "rising-air": (11, 0.5), "benard-cells": (180, 0.5),
           "pot-of-water": (32, 0.8), "radiator": (25, 0.3), "heat-sink": (0.8, 0.9),
           "ice-in-a-drink": (25, 0.3), "beam-in-a-fire": (900, 0.4), "packaged-chip": (0, 0.5),
           "board-with-vias": (0, 0.5), "room-corner": (0, 0.7), "blank": (1, 0.5),
           "spoons-in-tea": (60, 0.25), "two-houses": (1.3e6, 0.5)}
# The drag that turns each scene in three dimensions to its best side.
ORBITS = {"packaged-chip": ((25, 25), (25, 24)), "board-with-vias": ((20, 20), (16, 19)),
          "room-corner": ((500, 1000), (1100, 1000))}


def grab(viewer, place=None):
    viewer.point([side + 20 for side in viewer.size])  # off the window, since some displays draw the pointer
    viewer.key("F12")  # does nothing, but returns when the window has caught up
    return Image.fromarray(viewer.picture(place).astype("uint8"))


def save(image, path):
    path.parent.mkdir(exist_ok=True)
    image.save(path, optimize=True)
    print(path.relative_to(ROOT), path.stat().st_size // 1000, "kB")


def run_until(viewer, seconds):
    viewer.wait(f"{seconds} s", lambda: (state := viewer.state)["time"] >= seconds and (seconds or state["steady"]))


def thumbnail(viewer, name):
    seconds, middle = MOMENTS[name]
    viewer.key("w", "h", "F6")
    if name in ORBITS:
        viewer.key("d")
        viewer.click("Slice/Cut away")
        viewer.drag(*ORBITS[name])
    run_until(viewer, seconds)
    left, top, right, bottom = viewer.state["domain"]
    height = min(bottom - top, (right - left) * THUMBNAIL[1] / THUMBNAIL[0])
    width = height * THUMBNAIL[0] / THUMBNAIL[1]
    x, y = (left + right - width) / 2, top + middle * (bottom - top - height)
    picture = grab(viewer, (x + 2, y + 2, x + width - 2, y + height - 2)).resize(THUMBNAIL, Image.Resampling.LANCZOS)
    save(picture, ROOT / f"scenes/thumbnails/{name}.png")


def painted_plate(viewer):
    def curve(points):
        viewer.drag(*zip(*points))

    viewer.key("space", "i", "bracketleft", "bracketleft")
    along = np.linspace(0, 1, 60)
    spiral = (2 + 30 * along) * np.exp(2.9j * np.pi * (along - 1))
    curve((34 + spiral.real, 44 + spiral.imag))
    viewer.click("Draw/Cold")
    curve((136 + 5 * np.sin(7 * along), 10 + 60 * along))
    viewer.click("Draw/Kind/Material", "Draw/Conductor")
    for spread in (-30, -4, 24):
        curve((66 + 52 * along, 44 + spread * along ** 1.7 + 3 * np.sin(7 * along)))
    viewer.click("Draw/Probe")
    for place in ((48, 68), (86, 46), (104, 29)):
        viewer.click_at(viewer.pixel_of(*place))
    viewer.click("Draw/Brush", "Draw/Kind/Hot/cold", "Draw/Hot")
    viewer.key("Home", "4")
    run_until(viewer, 14)


def moving_air(viewer):
    run_until(viewer, 17)
    viewer.key("space")


def gallery(viewer):
    viewer.click("Toolbar/Gallery")


def two_fingers(viewer):
    viewer.key("space", "p")
    for x in (15, 45):
        viewer.click_at(viewer.pixel_of(x, 12))
    viewer.key("Home", "space")
    run_until(viewer, 8)


def for_a_class(viewer):
    run_until(viewer, 70)
    viewer.key("k", "v")
    viewer.click_at(viewer.pixel_of(109, 85))
    viewer.choose("Draw/Selected/Material", "brass")
    viewer.key("Escape", "Home", "F8", "F11")
    run_until(viewer, 50)


def balcony(viewer):
    viewer.key("v", "i")
    viewer.click_at(viewer.pixel_of(200, 90))
    viewer.expect(steady=True, idle=True)


def package(viewer):
    viewer.click("Slice/Y", "Slice/Orbit")
    left, top, right, bottom = viewer.state["controls"]["Slice/Place"]
    viewer.click_at((left + 0.38 * (right - left), (top + bottom) / 2))
    viewer.expect(steady=True, idle=True)


# For each picture of the manual: what is done, the arguments, and the window's size and scale.
PICTURES = {"screenshot": (painted_plate, ("blank", "--cells", "600x320"), (1800, 1020), 1.25),
            "air": (moving_air, ("rising-air",), (1500, 760), 1),
            "gallery": (gallery, (), (1280, 720), 1),
            "touch": (two_fingers, ("metal-and-wood",), (1280, 720), 1),
            "class": (for_a_class, ("spoons-in-tea",), (1280, 720), 1),
            "package": (package, ("packaged-chip",), (1280, 720), 1),
            "balcony": (balcony, ("thermal-bridge",), (1280, 720), 1)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda text: Path(text).resolve())
    parser.add_argument("names", nargs="*", help="of scenes or pictures; by default all")
    options = parser.parse_args()

    @contextlib.contextmanager
    def window(arguments, size, scale=1):
        viewer = Viewer(options.program, display, tempfile.mkdtemp(dir=folder), *arguments, size=size, scale=scale)
        try:
            yield viewer.attach()
        finally:
            viewer.kill()

    with open_display() as display, tempfile.TemporaryDirectory() as folder:
        for name in options.names or [*MOMENTS, *PICTURES]:
            if name in MOMENTS:
                with window([name], (1100, 800)) as viewer:
                    thumbnail(viewer, name)
            else:
                act, *setting = PICTURES[name]
                with window(*setting) as viewer:
                    act(viewer)
                    save(grab(viewer), ROOT / f"docs/images/{name}.png")


if __name__ == "__main__":
    main()
