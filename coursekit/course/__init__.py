"""Loads a course: its lessons, labs, exercises, drills and glossary."""
