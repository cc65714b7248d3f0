"""The closing lesson's screens: choosing data, its report, and the labs on it."""
