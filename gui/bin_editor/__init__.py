"""The live bin editor. `preview` works out the figures; the other files show and edit them."""
