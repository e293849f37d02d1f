"""What every transform is, loading one, and those that go with binning."""
