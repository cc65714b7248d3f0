"""The Textual apps: the course, a workshop's seat and its board."""
