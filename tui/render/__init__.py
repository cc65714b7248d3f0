"""Turns content into lines of text."""
