"""A transform as SQL or as spreadsheet formulas. Both are written from the rules that it states."""
