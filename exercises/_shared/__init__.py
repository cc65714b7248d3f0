"""Cases and mistakes that several exercises use."""
