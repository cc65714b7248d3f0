"""An analysis in words, tables and JSON."""
