"""A dataset's columns: their names, types and selection, and text read as numbers or dates."""
