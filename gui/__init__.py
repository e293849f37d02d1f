"""The desktop app: canvas, palette, properties and charts, on qtpy."""
