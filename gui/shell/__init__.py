"""The main window and what frames it: start-up, menus, title and footer."""
