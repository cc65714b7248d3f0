"""The checks of `clasifica validate`."""
