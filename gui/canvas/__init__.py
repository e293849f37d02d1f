"""The canvas. `scene` follows the model and handles wiring; `view` handles looking around."""
