"""Pictures, films and reports from `hearth run`, which has no display here."""
import base64
import html.parser
import io
import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PIL.GifImagePlugin import GifImageFile
from pytest import approx

AWKWARD = '<script>alert("x")</script> & ]]> Дом'


class Drawing:
    """An SVG, with the place and the pixels of its coloured field."""

    def __init__(self, path):
        self.root = ElementTree.parse(path).getroot()
        self.texts = [text.text for text in self.root.iterfind(".//{*}text")]

    @property
    def image(self):
        return self.root.findall(".//{*}image")[0].attrib

    @property
    def place(self):
        return [int(float(self.image[name])) for name in ("x", "y", "width", "height")]

    @property
    def field(self):
        link = next(value for name, value in self.image.items() if name.endswith("href"))
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(link.partition(",")[2]))), int)


def draw(hearth, scene, *flags, **view):
    settings = [word for name, value in view.items() for word in ("--set", f"view.{name}={value}")]
    hearth("run", scene, *flags, *settings, "-o", "f.svg", "-o", "f.png")
    return Drawing(hearth.folder / "f.svg")


@pytest.mark.parametrize("cells", [24, 3000])
def test_png_and_svg_have_the_same_field_with_its_top_row_first(hearth, wall, cells):
    wall.write_text(wall.read_text().replace('name = "upper"', "initial = 95"))
    drawing = draw(hearth, wall, "--cells", cells, "--steps", 0, colormap="classic")
    x, y, width, height = drawing.place
    pixels = np.asarray(Image.open(hearth.folder / "f.png"), int)
    assert pixels.shape[0] % 2 == pixels.shape[1] % 2 == 0
    field = pixels[y:y + height, x:x + width]
    assert (field == drawing.field).all(axis=2).mean() > 0.97
    assert tuple(field[height // 4, width // 5]) == (0x7F, 0, 0)
    assert tuple(field[3 * height // 4, width // 5]) == (0xFF, 0xFF, 0)
    assert (pixels[:, x + width:].max(axis=2) < 100).sum() > 200  # the legend's numbers


def test_isotherms_lie_at_their_levels_and_are_labelled_in_the_chosen_unit(hearth, wall):
    drawing = draw(hearth, wall, isotherms="[25, 60]", degrees="F")
    assert {"77", "140", "Temperature, °F"} <= set(drawing.texts)
    _, top, width, height = drawing.place
    level_lines = []
    for line in drawing.root.iterfind(".//{*}polyline"):
        points = np.array(re.split("[ ,]", line.get("points").strip()), float).reshape(-1, 2)
        if len(points) > 5 and np.ptp(points[:, 0]) > 0.8 * width:
            level_lines.append(40 * (top + height - points[:, 1].mean()) / height)
    assert sorted(level_lines) == approx([25 / 4, 60 / 4], abs=0.1)  # 4 K to a millimetre


def test_colours_span_the_body_and_not_the_air_round_it(hearth):
    (hearth.folder / "fin.toml").write_text("""
        domain = { unit = "mm", size = [40, 40], cells = 40, material = "aluminium" }
        region = [{ rect = [4, 0, 40, 40], ambient = 20, h = 10 }, { rect = [0, 0, 4, 2], power = 30 }]
        run.until = "steady" """)
    fin = draw(hearth, "fin.toml", colormap="grey").field[:, 30, 0]
    assert fin[5] < 15 and fin[-5] > 240


def test_a_crop_and_another_quantity(hearth, wall):
    drawing = draw(hearth, wall, crop="[0, 0, 30, 10]", quantity="heat flux", colormap="grey", range="[0, 8000]")
    assert drawing.place[2] / drawing.place[3] == approx(3, rel=0.01)
    assert np.median(drawing.field) == approx(127, abs=2) and "Heat flux, W/m²" in drawing.texts
    assert "view.crop holds nothing" in hearth.refusal("run", wall, "--set", "view.crop=[70,0,80,9]", "-o", "f.png")


@pytest.mark.parametrize("grid", ["uniform", "fitted"])
@pytest.mark.parametrize("plane, at_a_tenth", [("z=2.5", 8.8), ("y=0.5", 2.4), ("x=4.5", 6.2)])
def test_a_picture_is_of_the_chosen_slice(hearth, write_slab, grid, plane, at_a_tenth):
    field = draw(hearth, write_slab(grid), "--slice", plane, colormap="grey", range="[0, 22]", labels="false").field
    height, width, _ = field.shape
    across, up = {"z": (5, 4), "y": (5, 3), "x": (4, 3)}[plane[0]]
    assert width / height == approx(across / up, rel=0.01)
    found = 22 / 255 * field[height - height // 10, width // 10, 0]
    assert found == approx(at_a_tenth, abs=0.9 if grid == "uniform" else 0.15)


def test_curves_are_a_picture_of_their_own_or_stand_under_the_field(hearth, wall):
    drawing = draw(hearth, wall, "--until", 50, "--history", "graph.svg", curves="true")
    for texts in (drawing.texts, Drawing(hearth.folder / "graph.svg").texts):
        assert {"Probes over time, °C", "joint", "50 s"} <= set(texts)


def test_films_have_a_frame_for_each_time(hearth, wall):
    hearth("run", wall, "--until", 30, "--every", 10, "--set", "view.curves=true", "-o", "f.gif", "-o", "f.mp4")
    assert GifImageFile(hearth.folder / "f.gif").n_frames == 4
    frames = subprocess.check_output("ffmpeg -v error -i f.mp4 -s 8x8 -f rawvideo -pix_fmt gray -".split(),
                                     cwd=hearth.folder)
    assert len(frames) == 4 * 64 and frames[:64] != frames[-64:]
    assert sorted(path.name for path in hearth.folder.iterdir()) == ["f.gif", "f.mp4", "wall.toml"]


def test_a_film_is_refused_at_once_without_its_times_or_ffmpeg(hearth, wall):
    assert "--every" in hearth.refusal("run", wall, "--until", 1e12, "-o", "f.gif")
    hearth.environment["PATH"] = str(hearth.folder)
    assert "needs the program ffmpeg" in hearth.refusal("run", wall, "--until", 1e12, "--every", 1e11, "-o", "f.mp4")


class Page(html.parser.HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.texts = set(), [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append(data.strip())


def test_a_report_is_whole_in_one_file_and_keeps_names_as_text(hearth, wall):
    names = [word for key in ("title", "probe.0.name", "boundary.0.name") for word in ("--set", f"{key}={AWKWARD}")]
    report = hearth.report(wall, *names, *"--set domain.grid=fitted --converge 0.01 -o r.html -o f.svg".split())
    page = Page(hearth.folder / "r.html")
    assert "script" not in page.tags and page.texts.count(AWKWARD) >= 4
    assert AWKWARD in Drawing(hearth.folder / "f.svg").texts
    assert page.links and all(link.startswith("data:") for link in page.links)
    assert {"Drawing", "Materials", "Conditions", "Grid error", "Warnings", "poor"} <= set(page.texts)
    assert f"{report['probes'][AWKWARD]:.2f}" in page.texts
    assert hearth("--version").stdout.split()[1] in "".join(page.texts)
