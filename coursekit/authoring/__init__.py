"""What content is written in. docs/authoring.md describes it."""
