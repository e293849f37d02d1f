"""The open flow: its undo history, its runs, and the work kept against a crash."""
