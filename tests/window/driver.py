"""Works the real window as a user does, with xdotool. HEARTH_STATE_REPORT says where the controls are."""
import csv
import json
import os
import subprocess
import time
import tomllib
from pathlib import Path

import numpy as np
from PIL import Image

PATIENCE = float(os.environ.get("HEARTH_TEST_PATIENCE", 60))


class Viewer:
    def __init__(self, program, display, folder, *arguments, size=(1280, 720), scale=1):
        self.display = display
        self.arguments = arguments
        self.folder = Path(folder)
        self.report = self.folder / "state.json"
        self.log = self.folder / "stderr.txt"
        self.size = size
        self.sent = 0
        self.report.unlink(missing_ok=True)
        environment = {**os.environ, "DISPLAY": display.name, "HEARTH_STATE_REPORT": str(self.report),
                       "HEARTH_SCALE": str(scale), "XDG_STATE_HOME": str(self.folder / ".state")}
        environment.pop("WAYLAND_DISPLAY", None)
        with self.log.open("w") as log:
            self.process = subprocess.Popen([program, *map(str, arguments)], cwd=folder, env=environment, stderr=log)

    def attach(self):
        self.wait("the first frame", lambda: self.state.get("frames"))
        self.window = self.display.xdotool("search", "--all", "--onlyvisible", "--pid", self.process.pid,
                                           "--name", "Hearth")
        self.display.xdotool("windowmove", self.window, 0, 0, "windowfocus", self.window)
        self.resize(*self.size)
        self.middle_of("Legend")  # comes with the first picture
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    # Looking.

    @property
    def state(self):
        try:
            return json.loads(self.report.read_text(encoding="utf-8"))
        except FileNotFoundError:
            return {}

    def diagnosis(self):
        state = self.state
        state["controls"] = sorted(state.get("controls", []))
        return f"exit status: {self.process.poll()}\nstderr: {self.log.read_text()}\nsent: {self.sent}\nstate: {state}"

    def wait(self, what, condition):
        """Returns the condition's first true value."""
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert self.process.poll() is None, f"Hearth ended before {what}"
            assert time.monotonic() < deadline, f"gave up waiting for {what}"
            time.sleep(0.01)
        return value

    def expect(self, **wanted):
        def found():
            state = self.state
            return all(state[key] == value for key, value in wanted.items()) and state
        return self.wait(wanted, found)

    def expect_message(self, part):
        self.wait(f"a message with {part!r}", lambda: any(part in text for text in self.state["messages"]))

    def pixel_of(self, x, y):
        """Where a point of the scene is on the screen."""
        state = self.state
        left, top, right, bottom = state["domain"]
        width, height = state["size"]
        return int(left + (right - left) * x / width), int(bottom + (top - bottom) * y / height)

    def picture(self, place=None):
        left, top, right, bottom = (round(edge) for edge in place or (0, 0, *self.size))
        return self.display.pixels()[top:bottom, left:right].astype(int)

    def colours_at(self, pixels):
        screen = self.display.pixels()
        return np.array([screen[y, x] for x, y in pixels], int)

    def expect_colour(self, colour, pixels, within=3):
        try:
            self.wait(f"the colour {colour}", lambda: np.abs(self.colours_at(pixels) - colour).max() <= within)
        except AssertionError as error:
            raise AssertionError(f"{error}; at {pixels} there is {self.colours_at(pixels).tolist()}") from None

    def screenshot(self, name):
        """Kept only if HEARTH_TEST_SCREENSHOTS names a folder."""
        if folder := os.environ.get("HEARTH_TEST_SCREENSHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            Image.fromarray(self.picture().astype(np.uint8)).save(Path(folder) / f"{name}.png", compress_level=3)

    # Acting. Each of these returns when the window has taken it all in.

    def send(self, inputs, *words):
        self.display.xdotool(*words)
        self.sent += inputs

        def taken():
            state = self.state
            return state["inputs"] >= self.sent and state["settled"]
        self.wait(f"the end of {words}", taken)

    def resize(self, width, height):
        self.size = width, height
        self.display.xdotool("windowsize", self.window, width, height)
        self.wait("the new size", lambda: self.state["controls"]["Status"][2:] == [width, height])

    def key(self, *keys):
        self.send(len(keys), "key", "--delay", 2, *keys)

    def middle_of(self, control):
        left, top, right, bottom = self.wait(
            control, lambda: (state := self.state)["settled"] and state["controls"].get(control))
        return int((left + right) / 2), int((top + bottom) / 2)

    def point(self, pixel):
        self.display.xdotool("mousemove", *pixel)

    def click_at(self, pixel, button=1):
        self.send(1, "mousemove", *pixel, "mousedown", button, "mouseup", button)

    def click(self, *controls):
        for control in controls:
            self.click_at(self.middle_of(control))

    def reveal(self, control, within):
        """Scrolls the list or panel up, and then down, as far as it must."""
        def in_sight():
            return {name: place for name, place in self.state["controls"].items() if name.startswith(within + "/")}

        for wheel in (4, 5):
            before = None
            while control not in (listed := self.wait(within, in_sight)) and listed != before:
                self.click_at(self.middle_of(next(iter(listed))), button=wheel)
                before = listed
        return control

    def choose(self, dropdown, item):
        self.click(dropdown)
        self.click(self.reveal(f"{dropdown}/{item}", dropdown))

    def drag_pixels(self, *pixels, button=1):
        moves = [word for pixel in pixels[1:] for word in ("mousemove", *pixel)]
        self.send(1, "mousemove", *pixels[0], "mousedown", button, *moves, "mouseup", button)

    def drag(self, *points, button=1):
        self.drag_pixels(*(self.pixel_of(*point) for point in points), button=button)

    def drag_control(self, source, target):
        """Slowly enough that the controls see the button held."""
        def after_two_frames(*words):
            frames = self.state["frames"]
            self.display.xdotool(*words)
            self.wait("two frames", lambda: self.state["frames"] >= frames + 2)

        start, end = self.middle_of(source), self.middle_of(target)
        after_two_frames("mousemove", *start, "mousedown", 1)
        after_two_frames("mousemove", end[0] + 20, end[1])
        after_two_frames("mousemove", *end)
        self.send(1, "mouseup", 1)

    def menu(self, path):
        self.click(f"Menu/{path.partition('/')[0]}", f"Menu/{path}")

    def type(self, text):
        self.send(len(text), "type", "--delay", 2, "--", text)

    def fill(self, field, *values):
        """Types into a field and, with Tab between them, into those that follow it."""
        self.click(field)
        self.type("\t".join(map(str, values)) + "\r")

    def name_file(self, name):
        """Answers the file browser."""
        self.middle_of("Dialog/Name")
        self.type(name + "\r")
        self.expect(dialog=None)
        self.wait(name, (self.folder / name).exists)
        return self.folder / name

    def save(self, name):
        """The scene as its file has it. The name is typed only if the scene has none yet."""
        is_new = self.state["name"] != name
        self.click("Toolbar/Save")
        if is_new:
            self.name_file(name)
        self.expect(modified=False, name=name)
        return tomllib.loads((self.folder / name).read_text())

    def readings(self, name):
        """Those of the Measure panel, once they are up to date."""
        self.expect(idle=True)
        self.click(self.reveal("Measure/Export readings…", "Measure"))
        return {key: values[0] for key, values in read_columns(self.name_file(name)).items()}

    def quit(self):
        self.display.xdotool("key", "ctrl+q")
        self.expect_exit()

    def expect_exit(self):
        assert self.process.wait(PATIENCE) == 0


def read_columns(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        names, *rows = csv.reader(file)
    return {name: np.array([float(row[i] or "nan") for row in rows]) for i, name in enumerate(names)}
