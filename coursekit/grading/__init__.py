"""Compares what an answer did in the sandbox with what the engine does, and explains the gap."""
