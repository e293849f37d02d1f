"""Ryven names a node package after its folder, and runs the nodes.py in it."""
