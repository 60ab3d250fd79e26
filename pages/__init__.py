"""One thin file a page: ask `core`, and draw."""
