"""Exercises, one folder each, and the grader that checks answers to them."""
