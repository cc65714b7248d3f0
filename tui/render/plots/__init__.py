"""Turns the plots that lessons describe into lines of text."""
