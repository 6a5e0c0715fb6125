import pickle

import numpy as np
import pytest

import hearth


@pytest.mark.parametrize("name", hearth.built_in_scenes())
def test_a_scene_comes_back_from_a_dict_a_pickle_and_a_file(name, tmp_path):
    scene = hearth.Scene.load(name)
    scene.save(tmp_path / "s.toml")
    for copy in (
        hearth.Scene.from_dict(scene.to_dict()),
        pickle.loads(pickle.dumps(scene)),
        hearth.Scene.load(tmp_path / "s.toml"),
    ):
        assert copy == scene


def test_files_are_still_found_from_another_folder(tmp_path, monkeypatch):
    (tmp_path / "load.csv").write_text("time,watts\n0,1\n10,3\n")
    monkeypatch.chdir(tmp_path)
    scene = hearth.Scene((1, 1), 4, "copper").add_region(name="h", rect=(0, 0, 1, 1), power={"file": "load.csv"})
    monkeypatch.chdir("/usr")
    assert hearth.run(scene.to_dict(), until=5).report["heat_flow"]["h"] == pytest.approx(2)


def test_typed_calls_build_what_the_file_says_from_numpy_and_any_text():
    name = 'a "b"\n\\ 铜 🔥 = [x]\x7f'
    scene = hearth.Scene(np.array([60, 40]), np.int64(12), "brick", unit="mm", title=name)
    scene.add_material(name, {"x": np.float32(2), "y": 3}).add_region(name=name, rect=np.arange(4.0), material=name)
    scene.add_boundary(("left", "top"), ambient=[(0, 20), (5, 30)], h=8).add_probe("p", (1, 2)).add_probe("q", (3, 4))
    scene.add_contact(name, resistance=1e-5).remove("probe", "p")
    keys = scene.to_dict()
    assert keys["title"] == name and keys["materials"] == {name: {"conductivity": {"x": 2, "y": 3}}}
    assert keys["region"] == [{"name": name, "rect": [0, 1, 2, 3], "material": name}]
    assert keys["boundary"] == [{"side": ["left", "top"], "ambient": [[0, 20], [5, 30]], "h": 8}]
    assert keys["probe"] == [{"name": "q", "at": [3, 4]}]


@pytest.mark.parametrize(
    "change, phrase",
    [
        (lambda scene: scene.add_region(rect=(0, 0, 1, 1), material="coper"), 'did you mean "copper"'),
        (lambda scene: scene.add_region(rect=(0, 0, 1, 1), powr=3), 'did you mean "power"'),
        (lambda scene: scene.add_region(rect=(0, 0, 1, np.nan), power=3), "region.0.rect"),
        (lambda scene: scene.add_probe("p", (5, 5)), "probe.p.at"),
        (lambda scene: scene.set({"domain.cells": 10**30}), "domain.cells"),
        (lambda scene: scene.set({"domain.initial": 1j}), "not 1j"),
        (lambda scene: scene.set({"region.nobody.power": 1}), "nobody"),
        (lambda scene: scene.remove("probe", "nobody"), "nobody"),
    ],
)
def test_a_wrong_change_is_refused_and_changes_nothing(change, phrase):
    scene = hearth.Scene((1, 1), 4, "copper")
    with pytest.raises(hearth.InputError, match=phrase) as caught:
        change(scene)
    assert "<scene>" not in str(caught.value) and scene == hearth.Scene((1, 1), 4, "copper")


def test_a_message_is_the_command_lines(command, wall):
    wall.write_text(wall.read_text().replace("cells = 12", "cells = -1"))
    with pytest.raises(hearth.InputError) as caught:
        hearth.run(wall)
    assert command.refusal("run", wall) == f"error: {caught.value}\n"
