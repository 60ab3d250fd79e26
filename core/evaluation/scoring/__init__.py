"""Scores are derived on reading: answers to mark sheets, and sheets to comparisons."""
