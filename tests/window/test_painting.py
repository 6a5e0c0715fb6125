"""Painting, the speeds and the ways of looking, judged by the pixels on the screen."""
import time
from pathlib import Path

import numpy as np

HOTTEST = (252, 255, 164)  # the ends of inferno
COLDEST = (0, 0, 4)
PANEL = (29, 31, 37)
CLASSIC = "00FF00 FFFF00 FFD700 FFA500 FF4500 FF6347 FF0000 DC143C B22222 7F0000".split()

BAR = """
[domain]
size = [100, 60]
cells = 200
material = "copper"
[[boundary]]
side = "left"
temperature = 0
[[boundary]]
side = "right"
temperature = 100
[run]
until = "steady"
[view]
range = [0, 100]
"""


def between(start, end, count=40):
    return [tuple(map(int, pixel)) for pixel in np.linspace(start, end, count).round()]


def cpu_ticks(viewer):
    fields = Path(f"/proc/{viewer.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return int(fields[11]) + int(fields[12])


def test_painting_in_the_room_with_a_fireplace(view):
    viewer = view("fireplace")
    assert viewer.display.xdotool("getwindowname", viewer.window) == "Hearth"
    assert "Hint" in viewer.state["controls"]
    hearth = [viewer.pixel_of(5, 9.5)]
    viewer.wait("heat to spread", lambda: viewer.colours_at(hearth).sum() > 200)
    viewer.screenshot("fireplace")

    viewer.key("space")
    viewer.click("Toolbar/Reset")
    viewer.expect(paused=True, steps=0)
    viewer.expect_colour(COLDEST, hearth)

    # Three positions of the pointer, far apart, while paused.
    corners = [viewer.pixel_of(*point) for point in ((1, 2), (5, 4), (9, 2))]
    stroke = between(*corners[:2]) + between(*corners[1:])
    viewer.drag_pixels(*corners)
    viewer.point(viewer.pixel_of(5, 7))
    viewer.expect_colour(HOTTEST, stroke)
    viewer.expect_colour(COLDEST, [viewer.pixel_of(5, 2)])
    assert "Hint" not in viewer.expect(cursor=0, regions=1, steps=0)["controls"]

    viewer.click("Draw/Cold")
    viewer.drag((3, 1), (3, 5))
    viewer.expect_colour(COLDEST, [viewer.pixel_of(3, 3)])
    viewer.key("ctrl+z")
    viewer.expect_colour(HOTTEST, stroke)

    viewer.drag((7, 1), (7, 5), button=3)
    viewer.key("Home")
    viewer.expect_colour(COLDEST, [viewer.pixel_of(7, 3)])
    viewer.expect_colour(HOTTEST, stroke[:40])

    beside = [viewer.pixel_of(3, 2.5)]
    viewer.expect_colour(COLDEST, beside)
    viewer.key("4")
    viewer.wait("the stroke to warm the room", lambda: viewer.colours_at(beside).sum() > 200)
    viewer.screenshot("painted")

    viewer.key("space")
    viewer.click("Toolbar/Clear", "Toolbar/Reset")
    viewer.expect_colour(COLDEST, stroke)
    viewer.expect(regions=0)
    assert viewer.state["messages"] == []


def test_speeds_and_rest(view):
    viewer = view("fireplace", "--cells", 101)

    def steps_a_frame():
        first = viewer.state
        last = viewer.wait("more frames", lambda: (now := viewer.state)["frames"] >= first["frames"] + 8
                           and now["steps"] > first["steps"] and now)
        return (last["steps"] - first["steps"]) / (last["frames"] - first["frames"])

    # A loaded machine may fall behind a speed, but none may run ahead of it.
    viewer.key("1")
    viewer.expect(speed="1 step a frame")
    viewer.key("space")
    viewer.expect(idle=True)
    viewer.key("space")
    assert steps_a_frame() <= 1.5
    viewer.choose("Toolbar/Speed", "10 steps a frame")
    viewer.expect(speed="10 steps a frame")
    assert steps_a_frame() <= 15
    for key, speed in (("plus", "100 steps a frame"), ("4", "1,000 steps a frame"), ("5", "As fast as possible")):
        viewer.key(key)
        viewer.expect(speed=speed, paused=False)

    viewer.click("Toolbar/Pause")
    steps = viewer.expect(paused=True, idle=True)["steps"]
    viewer.key("period")
    viewer.click("Toolbar/Step")
    viewer.expect(steps=steps + 2, idle=True)

    def rests():
        frames, ticks = viewer.state["frames"], cpu_ticks(viewer)
        time.sleep(0.5)
        return viewer.state["frames"] == frames and cpu_ticks(viewer) - ticks <= 2
    viewer.point((5, 5))
    viewer.wait("half a second with no frame and no work", rests)
    viewer.quit()


def test_colours_overlays_and_camera(view, tmp_path):
    (tmp_path / "bar.toml").write_text(BAR)
    viewer = view("bar.toml")
    viewer.expect(steady=True)
    viewer.key("v")
    viewer.click("Right/View")
    viewer.choose("View/Colours", "grey")
    viewer.expect_colour((128, 128, 128), [viewer.pixel_of(50, 30)])

    def marked_pixels():
        """Along a row, where the smooth ramp is broken."""
        row = viewer.picture((*viewer.pixel_of(2, 45), *viewer.pixel_of(98, 15)))[..., 0]
        return (np.abs(np.diff(row)) > 12).any(axis=0).sum()
    assert marked_pixels() == 0
    for overlay in ("Isotherms", "Arrows"):
        viewer.click(f"View/{overlay}")
        viewer.wait(overlay, lambda: marked_pixels() >= 19)
        viewer.click(f"View/{overlay}")
        viewer.wait(f"no {overlay}", lambda: marked_pixels() == 0)

    def expect_classic_bands():
        for band, colour in enumerate(CLASSIC):
            viewer.expect_colour(tuple(bytes.fromhex(colour)), [viewer.pixel_of(10 * band + x, 30) for x in (1, 9)], 0)
    viewer.choose("View/Colours", "classic")
    expect_classic_bands()

    # Each of these gives the pixel buffers a new size, or takes the window away from under them.
    for size in ((1700, 1000), (700, 500)):
        viewer.resize(*size)
        expect_classic_bands()
    viewer.display.xdotool("windowunmap", "--sync", viewer.window)
    viewer.display.xdotool("windowmap", "--sync", viewer.window, "windowfocus", viewer.window)
    viewer.resize(1280, 720)
    expect_classic_bands()

    held = viewer.pixel_of(35, 20)
    viewer.send(20, "mousemove", *held, "click", "--repeat", 20, "--delay", 1, 4)
    left, _, right, _ = viewer.state["domain"]
    assert (right - left) / 200 > 100
    viewer.wait("the point under the cursor to stay", lambda: abs((viewer.state["cursor"] or 0) - 35) < 0.2)
    canvas = viewer.state["canvas"]
    inner = (canvas[0], canvas[1], canvas[2] - 100, canvas[3] - 40)
    viewer.wait("numbers in the cells", lambda: (viewer.picture(inner).max(axis=2) < 120).sum() > 300)
    viewer.screenshot("zoomed")
    viewer.drag_pixels(held, (held[0] + 50, held[1]), button=2)
    assert abs(viewer.state["domain"][0] - left - 50) < 1e-6
    viewer.click("Toolbar/Fit")
    expect_classic_bands()


def test_stroke_lands_under_the_cursor_at_double_scale_through_the_host(view):
    viewer = view("fireplace", "--cells", "333x211", "--no-interop", size=(1900, 1060), scale=2)
    viewer.key("space", "Home", "o", "y")
    state = viewer.expect(cells=[333, 211], steps=0)
    assert state["display"] == {"cuda": "host copy", "cpu": "host"}[state["backend"]]
    assert state["controls"]["Left"][2] == 2 * 312
    assert state["controls"]["Toolbar/Clock"][2] < 1900

    x, y = viewer.pixel_of(3, 4)
    viewer.click_at((x, y))
    viewer.point((5, 5))

    def centred():
        rows, columns = np.nonzero(viewer.picture((x - 40, y - 40, x + 41, y + 41))[..., 0] > 128)
        return len(rows) > 100 and abs(rows.mean() - 40) < 1.5 and abs(columns.mean() - 40) < 1.5
    viewer.wait("a dab around the cursor", centred)

    # A new scale takes new fonts, while the window is open.
    viewer.key("ctrl+minus")
    assert viewer.expect(messages=[])["controls"]["Left"][2] == 1.5 * 312
    viewer.expect_colour(PANEL, [(3, 500)])
    viewer.key("w")
    assert viewer.state["canvas"][::2] == [0, 1900]


def test_one_hot_cell_shows_on_a_grid_finer_than_the_screen(view, tmp_path):
    (tmp_path / "speck.toml").write_text("""
        domain = { size = [3001, 2003], cells = 3001, material = "wood", initial = 0 }
        region = [{ rect = [701.2, 1303.2, 701.8, 1303.8], temperature = 100 }]
        view = { range = [0, 100], speed = 1e-9 }""")
    viewer = view("speck.toml")
    viewer.key("space", "o")
    x, y = viewer.pixel_of(701.5, 1303.5)
    around = (x - 3, y - 3, x + 4, y + 4)
    viewer.wait("the hot cell", lambda: (np.abs(viewer.picture(around) - HOTTEST).max(axis=2) < 4).any())
