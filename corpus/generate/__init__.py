"""Makes corpora from a seed. Labels come from the planted events."""
