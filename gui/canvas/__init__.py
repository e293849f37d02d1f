"""The canvas: `scene` mirrors the model, `view` and `wiring` edit it, `navigation` moves about."""
