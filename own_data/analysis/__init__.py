"""Evaluates the scores in a table, or fits models to it, and words the result."""
