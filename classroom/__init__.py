"""People and their work: progress, attempts and answer files."""
