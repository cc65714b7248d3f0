"""Getting an instructor's course to its learners: as a folder or a zip, at home or in a room."""
