"""Transforms that go with binning. Each file has its options, its fit and its transform."""
