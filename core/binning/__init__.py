"""Grouping numbers into bins. `fit` learns a `transform`; each file in `modes` finds edges."""
