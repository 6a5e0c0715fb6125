"""Finds which of a board's files is what, and the board's stack."""

import functools
import itertools
import json
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from ..errors import InputError
from .common import MOST_BYTES, Imported, check_size, listed, reading

MOST_FILES = 1000
MOST_LAYERS = 32
DRILL_ENDINGS = (".drl", ".xln", ".exc", ".drd", ".nc")
FOIL, THICKNESS = 0.035, 1.6  # mm


@dataclass
class Stack:
    """From the top down, in mm."""

    foils: list[float]
    dielectrics: list[float]  # under each foil but the last, or under the only one


class BoardFiles:
    """A folder or a zip. Nothing is unpacked, and no file outside it is read, whatever the job file names."""

    def __init__(self, path: Path, imported: Imported) -> None:
        self.path, self.imported = path, imported
        self.readers: dict[str, Callable[[], bytes]] = {}
        self.sizes: dict[str, int] = {}
        with reading(path, "a zip"):
            self.list_zip() if path.suffix.lower() == ".zip" and not path.is_dir() else self.list_folder()
        if len(self.sizes) > MOST_FILES:
            raise InputError(f"{path} holds over {MOST_FILES} files; give the folder of the board alone")
        self.job = self.read_job()
        self.functions = self.find_functions()

    def list_zip(self) -> None:
        archive = zipfile.ZipFile(self.path)
        for member in archive.infolist():
            if not member.is_dir() and "__MACOSX" not in member.filename:
                self.sizes[member.filename] = member.file_size
                self.readers[member.filename] = functools.partial(archive.read, member)

    def list_folder(self) -> None:
        self.path.stat()
        folder = self.path if self.path.is_dir() else self.path.parent
        # A layer alone stands for its board only if a job file beside it says so.
        is_alone = (
            self.path.suffix.lower() == ".gbr"
            and not self.path.is_dir()
            and not any(self.path.name.encode() in job.read_bytes() for job in folder.glob("*.gbrjob") if job.is_file())
        )
        for file in [self.path] if is_alone else itertools.islice(folder.iterdir(), MOST_FILES + 1):
            if file.is_file() and not file.name.startswith("."):
                self.sizes[file.name], self.readers[file.name] = file.stat().st_size, file.read_bytes

    def text(self, name: str) -> str:
        check_size(name, self.sizes[name])
        with reading(name, "a file of the board"):
            return self.readers[name]().decode("utf-8-sig", errors="replace")

    def read_job(self) -> dict[str, Any]:
        jobs = sorted(name for name in self.sizes if name.lower().endswith(".gbrjob"))
        jobs = [name for name in jobs if name == self.path.name] or jobs
        if len(jobs) > 1:
            raise InputError(f"{self.path} holds several job files; import one of {listed(jobs)}")
        self.job_name = jobs[0] if jobs else ""
        with reading(self.job_name, "a Gerber job file"):
            return dict(json.loads(self.text(self.job_name))) if jobs else {}

    def find_functions(self) -> dict[str, list[str]]:
        """Each file's FileFunction, such as ["copper", "l2", "inr"]: the job's, or else its own attribute's."""
        functions = {}
        self.negative = set()
        by_name = {PurePosixPath(name).name.lower(): name for name in self.sizes}
        with reading(self.job_name, "a Gerber job file"):
            for entry in self.job.get("FilesAttributes", []):
                function = entry["FileFunction"].lower().replace(" ", "").split(",")
                name = by_name.get(PurePosixPath(entry["Path"].replace("\\", "/")).name.lower())
                if name:
                    functions[name] = function
                    if entry.get("FilePolarity") == "Negative":
                        self.negative.add(name)
                elif function[0] in ("copper", "profile", "plated"):
                    raise InputError(
                        f"{self.job_name} names {entry['Path']} ({entry['FileFunction']}), which is missing"
                    )
        has_copper = any(function[0] == "copper" for function in functions.values())
        for name in sorted(set(self.sizes) - set(functions) - {self.job_name}):
            head = self.text(name)[:4000] if self.sizes[name] <= MOST_BYTES or name.lower().endswith(".gbr") else ""
            found = re.search(r"TF\.FileFunction,([^*\r\n]*)", head)
            if found and not (has_copper and found[1].startswith("Copper")):
                functions[name] = found[1].lower().split(",")
                if "TF.FilePolarity,Negative" in head:
                    self.negative.add(name)
            elif not found and (name.lower().endswith(DRILL_ENDINGS) or re.search(r"^M48\b", head, re.MULTILINE)):
                functions[name] = ["nonplated" if re.search("npth|non.?plated", name, re.IGNORECASE) else "drill"]
            elif not found and len(self.sizes) == 1:
                functions[name] = ["copper", "l1"]
        return functions

    def named(self, *kinds: str) -> list[str]:
        return [name for name, function in self.functions.items() if function[0] in kinds]

    def copper_layers(self) -> list[str]:
        """From the top down."""
        with reading(self.job_name or self.path, "a list of copper layers"):
            numbered = sorted((int(self.functions[name][1].removeprefix("l")), name) for name in self.named("copper"))
            count = int(self.job.get("GeneralSpecs", {}).get("LayerNumber", len(numbered)))
        if not numbered:
            raise InputError(
                f"{self.path} has no job file (.gbrjob) that names a copper layer, and no Gerber file with "
                "X2 attributes; export the board with either"
            )
        if count > MOST_LAYERS:
            raise InputError(f"{self.path} has {count} copper layers, which is over the limit of {MOST_LAYERS}")
        if len(numbered) != count or (count > 1 and [number for number, _ in numbered] != list(range(1, count + 1))):
            raise InputError(
                f"{self.path} should have copper layers 1 to {count}, and has "
                + listed([f"{number} ({name})" for number, name in numbered])
            )
        return [name for _, name in numbered]

    def stack(self, layers: int) -> Stack:
        """What the job file leaves out is shared evenly, to make up the board's thickness."""
        foils: list[float] = []
        between: list[list[float]] = []
        with reading(self.job_name, "a Gerber job file"):
            total = float(self.job.get("GeneralSpecs", {}).get("BoardThickness", 0))
            for entry in self.job.get("MaterialStackup", []):
                thickness = float(entry.get("Thickness", 0))
                if entry["Type"] == "Copper":
                    foils.append(thickness)
                    between.append([])
                elif entry["Type"] == "Dielectric" and between:
                    between[-1].append(thickness)
                    if not re.search("fr.?4|prepreg|core|^$", material := entry.get("Material", ""), re.IGNORECASE):
                        self.imported.warnings.append(f'the dielectric "{material}" is taken as FR4')
        if foils and len(foils) != layers:
            raise InputError(f"{self.job_name} has {layers} copper files, but {len(foils)} copper layers in its stack")
        gaps = max(layers - 1, 1)
        dielectrics = [sum(plies) if all(plies) else 0 for plies in between[:gaps]] or [0] * gaps
        assumed = [] if foils and all(foils) else [f"copper is {1000 * FOIL:g} µm thick"]
        foils = [foil or FOIL for foil in foils or [0] * layers]
        if missing := dielectrics.count(0):
            assumed += [] if total else [f"the board is {THICKNESS} mm thick"]
            assumed += ["the dielectrics are equal"] if missing > 1 else []
            share = round(((total or THICKNESS) - sum(foils) - sum(dielectrics)) / missing, 6)
            dielectrics = [dielectric or share for dielectric in dielectrics]
        if not all(0 < thickness < 100 for thickness in foils + dielectrics):
            raise InputError(
                f"the thicknesses in {self.job_name} make no board: copper {foils}, dielectrics {dielectrics}"
            )
        if assumed:
            self.imported.notes.append(f"The files do not say, so it is assumed that {' and '.join(assumed)}.")
        return Stack(foils, dielectrics)
