"""The baseline: read a CSV with the standard library, and write one JSON object a row."""

import csv
import json
import sys
from pathlib import Path

with Path(sys.argv[1]).open(newline="", encoding="utf-8") as file:
    for row in csv.DictReader(file):
        sys.stdout.write(json.dumps(row) + "\n")
