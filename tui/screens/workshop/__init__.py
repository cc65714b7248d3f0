"""The instructor's board, and a learner's view of the room."""
