"""Lessons, one folder each, their loader, and the models behind the labs."""
