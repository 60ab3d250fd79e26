"""Whether recorded figures can be trusted: checks on each run, the guards that fired, and run history."""
