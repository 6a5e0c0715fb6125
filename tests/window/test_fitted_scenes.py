"""The fitted grid and melting, in the window."""
import numpy as np
import pytest


@pytest.mark.large
def test_a_foil_is_drawn_on_a_fitted_board_and_saved_with_its_coordinates(view):
    viewer = view("blank")
    viewer.click("Toolbar/New…")
    viewer.choose("Dialog/For", "A board")
    viewer.click("Dialog/Create")
    viewer.expect(dialog=None)
    viewer.click("Draw/Conductor")
    viewer.drag((2, 0.4), (18, 1.2))
    viewer.fill("Draw/Selected/Bottom left x", 2, 1.565, 18, 1.6)
    viewer.click("Draw/Brush", "Draw/Kind/Hot/cold")
    viewer.drag((3, 1), (4, 0.8))
    viewer.click("Toolbar/Equilibrium")
    viewer.expect(steady=True, idle=True)
    plain = viewer.picture(viewer.state["domain"])
    viewer.key("n")
    viewer.wait("the grid's lines", lambda: (viewer.picture(viewer.state["domain"]) != plain).any(axis=2).mean() > 0.05)
    viewer.screenshot("board")
    viewer.click("Menu/File", "Menu/File/Export field…")
    field = np.load(viewer.name_file("board.npz"))
    assert np.abs(field["y_edges"] - 1.565e-3).min() < 1e-12 and np.ptp(field["temperature"]) < 1e-3


@pytest.mark.large
def test_the_melting_front_is_shown(view):
    viewer = view("ice-in-a-drink", "--set", "run.peaks=true")
    viewer.wait("some ice to melt", lambda: viewer.state["time"] > 40)
    viewer.key("space")
    viewer.screenshot("ice")
    viewer.click("Right/View")
    viewer.click("View/Melted")
    viewer.expect(idle=True)
    viewer.screenshot("melted")
    viewer.expect_colour((59, 76, 192), [viewer.pixel_of(50, 25)], within=8)
    liquid = np.abs(viewer.picture(viewer.state["domain"]) - (180, 4, 38)).max(axis=2) < 60
    assert 0.001 < liquid.mean() < 0.1
