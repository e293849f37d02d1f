"""The searchable list of things to put on the canvas."""
