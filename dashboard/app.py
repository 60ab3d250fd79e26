"""The dashboard's entry point."""

import sys
from pathlib import Path

# `streamlit run dashboard/app.py` puts only this folder on the path.
_ROOT = str(Path(__file__).resolve().parents[1])
if _ROOT not in sys.path:
    sys.path.insert(0, _ROOT)

from dashboard.navigation import show_chosen_page  # noqa: E402

show_chosen_page()
