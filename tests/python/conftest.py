"""Tests of the Python package. tests/run installs it in the build's folder, and puts that on the path."""

import sys

import pytest


@pytest.fixture
def command(hearth):
    """The program, under a name that leaves `hearth` to the package."""
    hearth.environment["HEARTH_PYTHON"] = sys.executable
    return hearth
