"""Keys, output and memory. Every use of a private name of Textual is in this folder."""
