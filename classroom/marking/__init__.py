"""Marks for a class: who handed in what, how their answers do when rerun, and the sheet."""
