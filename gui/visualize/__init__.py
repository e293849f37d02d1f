"""Looking at what a port carries: a dataset, a transformation or a report."""
