"""Parquet and ARFF, whose columns come with their types."""
