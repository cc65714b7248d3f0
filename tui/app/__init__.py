"""The Textual apps: the course at home, and a workshop's for a learner and the instructor."""
