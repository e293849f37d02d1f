"""What everything else stands on: errors, notices, progress, limits, words and safe files."""
