"""The `hearth` command, which the package carries."""

import os
import sys

from .viewer import PROGRAM, program_environment


def main() -> None:
    os.execve(PROGRAM, [str(PROGRAM), *sys.argv[1:]], program_environment())


if __name__ == "__main__":
    main()
