"""What the editor knows of Python. It only ever reads the text, and never runs it."""
