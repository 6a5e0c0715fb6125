"""What Hearth raises and warns of. The messages are those of the command line."""

import re
from typing import NoReturn

NO_FILE = "<scene>"  # the name under which a scene from Python is read


class HearthError(Exception):
    """Either of the two below."""


class InputError(HearthError, ValueError):
    """The scene, a file or an argument is wrong. Nothing has changed."""


class RunError(HearthError, RuntimeError):
    """The input was fine, but the run failed."""


class HearthWarning(UserWarning):
    """The grid has changed the problem, or the answer may be wrong. It is also in the report."""


def without_made_up_place(message: str) -> str:
    """A scene from Python has no lines that its author could look up."""
    return re.sub(rf"^\S*{NO_FILE}(:\d+)?(, --set)?: ", "", message)


def raise_from_core(kind: str, message: str) -> NoReturn:
    raise (InputError if kind == "InputError" else RunError)(without_made_up_place(message))
