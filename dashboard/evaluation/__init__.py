"""Widgets of the Evidence and Lab pages."""
