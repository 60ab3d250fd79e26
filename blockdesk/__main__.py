"""The launcher. A command has its process to itself, so it may put `core`, `corpus` and `dashboard` on the path."""

import sys

from . import _ROOT


def main() -> None:
    sys.path.insert(0, str(_ROOT))
    from core.cli.main import main as run

    sys.exit(run())


if __name__ == "__main__":
    main()
