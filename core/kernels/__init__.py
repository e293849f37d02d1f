"""The tuned array loops. Each stands beside a plain version that a property test holds it to."""
