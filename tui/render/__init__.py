"""Turns content into lines of text. Nothing here is a widget."""
