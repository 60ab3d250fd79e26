"""Frozen types that every layer shares. They import nothing else of ours."""
