"""Summarize by Group: figures for groups of rows, as a dataset, a table to read and a chart."""
