"""Which of a file's rows are the table: its header, totals and notes.

`header` goes by the first rows. Then each block of the file is outlined, and `body` applies the
rules of `foot` and `totals`, and the user's own `choices`, to the file as a whole.
"""
