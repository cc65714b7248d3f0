"""What is seen of a workshop: its commands, a learner's seat and the instructor's board."""
