"""Fitted bins: what is saved, and all that apply, the editor, reports and exports read."""
