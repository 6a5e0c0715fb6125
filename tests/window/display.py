"""An X display whose pixels can be read: a fresh Xvfb, or the one that HEARTH_TEST_FRAMEBUFFER and DISPLAY name."""
import contextlib
import os
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np


class Display:
    def __init__(self, name, framebuffer):
        self.name = name
        self.framebuffer = Path(framebuffer)

    def xdotool(self, *words):
        done = subprocess.run(["xdotool", *map(str, words)], env={**os.environ, "DISPLAY": self.name},
                              capture_output=True, encoding="utf-8", timeout=60)
        assert done.returncode == 0, f"xdotool {words}: {done.stderr}"
        return done.stdout.strip()

    def pixels(self):
        """Rows of RGB, from Xvfb's file: a header that gives the size, a palette, and then BGRX."""
        dump = self.framebuffer.read_bytes()
        width, height = struct.unpack_from(">II", dump, 16)
        bgrx = np.frombuffer(dump, np.uint8, offset=len(dump) - 4 * width * height)
        return bgrx.reshape(height, width, 4)[..., 2::-1]


@contextlib.contextmanager
def open_display(size="1920x1080"):
    if "HEARTH_TEST_FRAMEBUFFER" in os.environ:
        yield Display(os.environ["DISPLAY"], os.environ["HEARTH_TEST_FRAMEBUFFER"])
        return
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-fbdir", folder, "-nolisten", "tcp", "-noreset",
             "-nocursor"], stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            number = server.stdout and server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield Display(f":{number}", Path(folder) / "Xvfb_screen0")
        finally:
            server.terminate()
