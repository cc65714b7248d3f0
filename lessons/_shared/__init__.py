"""Data and figures that several lessons use."""
