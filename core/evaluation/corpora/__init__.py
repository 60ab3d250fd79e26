"""Corpora: packets with the right answer for every night, and the probe's attacks."""
