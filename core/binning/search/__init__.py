"""The searches for the best cuts, which several modes share."""
