"""The corpus generator, the independent label check, and the committed corpora."""
