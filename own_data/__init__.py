"""The learner's own table: reading it, analysing it, and reporting on it."""
