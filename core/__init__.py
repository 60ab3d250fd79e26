"""Everything blockdesk computes. Nothing here imports Streamlit.

Imports inside this package are relative, so that it loads as `core` in the commands and the dashboard, and as
`blockdesk.core` in a user's program.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = ROOT / "core" / "samples"
VERSION = "0.2.0"
