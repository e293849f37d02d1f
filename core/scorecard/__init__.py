"""Scorecards: `build` turns fitted bins into a `card` of points; `performance` judges scores."""
