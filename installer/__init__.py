"""Builds the Windows installer on Linux. See docs/install.md."""
