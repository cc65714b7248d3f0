"""Practice, review and placement, with a catalogue of their own."""
