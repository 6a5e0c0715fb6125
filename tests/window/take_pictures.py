#!/usr/bin/env python3
"""Takes the gallery's thumbnails and the manual's pictures from the real window. Build again to embed the former."""
import argparse
import contextlib
import tempfile
from pathlib import Path

from display import open_display
from driver import Viewer
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
THUMBNAIL = (480, 200)

# The simulated seconds at which each scene looks its best, and the height of the crop's middle, from the top.
MOMENTS = {"fireplace": (5000, 0), "chip": (100, 0.5), "heat-cloak": (250, 0.5), "metal-and-wood": (8, 0.5),
           "rod-race": (60, 0.2), "seasons": (1.6e7, 0), "thermal-bridge": (0, 0.5), "underfloor-heating": (7000, 0.5),
           "blank": (1, 0.5)}


def grab(viewer, place=None):
    viewer.point(viewer.middle_of("Status"))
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
    viewer.key("w", "h")
    run_until(viewer, seconds)
    left, top, right, bottom = viewer.state["domain"]
    height = min(bottom - top, (right - left) * THUMBNAIL[1] / THUMBNAIL[0])
    width = height * THUMBNAIL[0] / THUMBNAIL[1]
    x, y = (left + right - width) / 2, top + middle * (bottom - top - height)
    picture = grab(viewer, (x + 2, y + 2, x + width - 2, y + height - 2)).resize(THUMBNAIL, Image.Resampling.LANCZOS)
    save(picture.quantize(256), ROOT / f"scenes/thumbnails/{name}.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda text: Path(text).resolve())
    program = parser.parse_args().program

    @contextlib.contextmanager
    def window(*arguments, **options):
        viewer = Viewer(program, display, tempfile.mkdtemp(dir=folder), *arguments, **options)
        try:
            yield viewer.attach()
        finally:
            viewer.kill()

    with open_display() as display, tempfile.TemporaryDirectory() as folder:
        for name in MOMENTS:
            with window(name, size=(1100, 800)) as viewer:
                thumbnail(viewer, name)


if __name__ == "__main__":
    main()
