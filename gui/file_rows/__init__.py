"""A file's rows as they are, where a click makes one a header, data or skipped."""
