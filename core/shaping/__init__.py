"""Reshaping a dataset's rows and columns, with nothing learnt that needs saving."""
