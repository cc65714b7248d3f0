"""The course's labs, opened on the learner's own data."""
