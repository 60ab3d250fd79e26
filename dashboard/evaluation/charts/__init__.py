"""The charts of the Evidence pages. They draw figures that `core` has made."""
