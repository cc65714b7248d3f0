"""The screen that shows any lab, and its parts."""
