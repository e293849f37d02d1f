"""A seeded monkey that uses the window at random. docs/architecture.md says how to run it."""
