"""Example flows. All their data is made up, by scripts/make_examples.py."""
