"""Which of a file's rows are the table: its header, totals and notes."""
