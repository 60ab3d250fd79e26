"""Files to reports, one module a format, each value with its place in the source."""
