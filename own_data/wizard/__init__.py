"""A learner's way from a file to a study of it."""
