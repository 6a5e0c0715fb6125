"""The viewer with the package at hand, worked as in tests/window."""

import sys

import pytest
from test_boards import pour, write_board


@pytest.fixture
def viewer(root, program_path, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(root / "tests/window")
    monkeypatch.setenv("HEARTH_PYTHON", sys.executable)
    from display import open_display
    from driver import Viewer

    with open_display() as display:
        started = Viewer(program_path, display, tmp_path, "fireplace")
        try:
            yield started.attach()
        finally:
            started.kill()


def test_a_board_opens_in_the_window_and_takes_a_painted_heater(viewer, tmp_path):
    write_board(tmp_path, [[pour(0, 0, 20, 20)]] * 2, [(5, 5)])
    viewer.click("Toolbar/Open…")
    viewer.name_file("b.gbrjob")
    viewer.expect_message("1 holes are plated")
    viewer.click("Notices/Dismiss", "Draw/Rectangle", "Draw/Kind/Heater")
    viewer.fill("Draw/Power", 0.2)
    viewer.drag((8, 8), (12, 12))
    viewer.expect(steady=True)
    readings = viewer.readings("r.csv")
    assert readings["air heat flow"] == pytest.approx(-0.2, rel=1e-4)
    assert readings["whole body mean"] == pytest.approx(25 + 0.2 / (10 * 886e-6), abs=0.3)
