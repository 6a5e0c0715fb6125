"""./hearth, `cmake --install` and the .deb."""
import os
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.large


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def check_installation(hearth, prefix):
    hearth.path = prefix / "bin/hearth"
    hearth("run", "fireplace", "--steps", 1, "-o", "f.png")
    assert output_of("desktop-file-validate", prefix / "share/applications/hearth.desktop") == ""
    assert (prefix / "share/icons/hicolor/scalable/apps/hearth.svg").exists()
    assert "MIT License" in (prefix / "share/doc/hearth/LICENSE").read_text()
    assert "Dear ImGui" in (prefix / "share/doc/hearth/NOTICES.md").read_text()
    assert "Omar Cornut" in (prefix / "share/doc/hearth/licences/libimgui-dev.txt").read_text()


def test_cmake_install(hearth, tmp_path):
    output_of("cmake", "--install", hearth.path.parent, "--prefix", tmp_path / "prefix")
    check_installation(hearth, tmp_path / "prefix")


def test_deb(hearth, tmp_path):
    output_of("cpack", "--config", hearth.path.parent / "CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("hearth_*.deb")
    depends = output_of("dpkg-deb", "--field", package, "Depends")
    assert "libglfw3" in depends and "cuda" not in depends and "nvidia" not in depends
    output_of("dpkg-deb", "--extract", package, tmp_path / "system")
    check_installation(hearth, tmp_path / "system/usr")


@pytest.fixture
def launch(root, tmp_path):
    """Runs a copy of ./hearth among stand-ins for the system's tools, which log how they were called."""
    checkout = tmp_path / "a checkout"
    for folder in ("src", "kernels", "shaders", "tools"):
        (checkout / folder).mkdir(parents=True)
    shutil.copytree(root / "scripts", checkout / "scripts")
    shutil.copy(root / "hearth", checkout)
    tools = {
        "dpkg-query": f"grep -v libhwy-dev '{checkout}/scripts/packages/build.txt' | sed 's/^/installed /'",
        "sudo": '"$@"',
        "apt-get": 'echo "apt-get $*"',
        "nvidia-smi": "echo GPU 0",
        "cmake": f'echo "cmake $*"; cp /bin/echo "{checkout}/build/hearth"; touch "{checkout}/build/build.ninja"',
    }
    for name, script in tools.items():
        (checkout / "tools" / name).write_text(f"#!/bin/sh\n{script}\n")
        (checkout / "tools" / name).chmod(0o755)
    environment = {"PATH": f"{checkout}/tools:/usr/bin:/bin"}
    return lambda *words: subprocess.run([checkout / "hearth", *words], env=environment, capture_output=True, text=True)


def test_the_launcher_installs_what_is_missing_builds_once_and_passes_its_arguments_on(launch):
    first = launch("run", "a  b.toml")
    if "ID=debian" not in open("/etc/os-release").read().split():
        assert first.returncode == 1 and "sudo apt-get install libhwy-dev" in first.stderr
        return
    assert (first.returncode, first.stdout) == (0, "run a  b.toml\n")
    assert "apt-get install -qy --no-install-recommends libhwy-dev\n" in first.stderr
    assert ("with sudo" in first.stderr) == (os.geteuid() != 0)
    assert "--preset release" in first.stderr and "cmake" not in launch("scenes").stderr
