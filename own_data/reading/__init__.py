"""Reads a table from a file as people really save one."""
