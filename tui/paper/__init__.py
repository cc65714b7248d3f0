"""The course away from the screen: as plain text, or as one HTML file."""
