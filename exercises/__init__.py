"""The built-in exercises, one folder each."""
