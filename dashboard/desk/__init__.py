"""Widgets of the pages for a hotel's own blocks."""
