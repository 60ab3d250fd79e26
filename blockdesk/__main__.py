"""The launcher: finds `core` in a checkout or an installed copy, and hands over to the command line."""

import sys
from pathlib import Path


def main() -> None:
    here = Path(__file__).resolve().parent
    sys.path.insert(0, str(here if (here / "core").is_dir() else here.parent))
    from core.cli.main import main as run

    sys.exit(run())


if __name__ == "__main__":
    main()
