"""Builds the offline reader's classifier from labelled notes. `corpus.train` and `corpus.measure` are its commands."""
