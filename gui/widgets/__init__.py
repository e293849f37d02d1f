"""Small widgets, dialogs and colours that every screen shares."""
