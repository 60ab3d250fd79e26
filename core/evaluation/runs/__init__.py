"""Recorded runs: a folder with `run.json` and an append-only journal."""
