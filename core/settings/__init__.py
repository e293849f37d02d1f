"""Parameter declarations, and the numbers, dates and lists that people type into them."""
