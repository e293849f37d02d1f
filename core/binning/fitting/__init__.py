"""The steps of fitting one column: its sample, its partition, then its bins."""
