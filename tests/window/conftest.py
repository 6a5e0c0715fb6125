"""Tests of the real window. docs/viewer.md lists the environment variables that steer them."""
import os
import re

import pytest
from display import open_display
from driver import Viewer


@pytest.fixture(scope="session")
def display():
    with open_display() as opened:
        yield opened


@pytest.fixture
def view(program_path, display, tmp_path, request):
    """Starts the viewer with the given arguments. What it last showed is printed with a failure."""
    viewers: list[Viewer] = []

    def start(*arguments, **options):
        viewers.append(Viewer(program_path, display, tmp_path, *arguments, **options))
        return viewers[-1].attach()

    yield start
    if not viewers:
        return
    last = viewers[-1]
    last.screenshot(request.node.name)
    print(last.diagnosis())
    for viewer in viewers:
        viewer.kill()
    # A fall back to the host at any time in the test would otherwise pass unseen.
    if (wanted := os.environ.get("HEARTH_TEST_DISPLAY_PATH")) and "--no-interop" not in last.arguments:
        assert last.state["display"] == wanted
        assert not re.search("^warning:", last.log.read_text(), re.MULTILINE)
