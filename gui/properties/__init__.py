"""The Properties pane, generated from the parameter declarations."""
