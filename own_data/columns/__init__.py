"""Settles what each column is, once, into a typed table that the analysis only reads."""
