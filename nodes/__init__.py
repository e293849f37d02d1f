"""The nodes, the experiment that wires them, its runner and its file. No Qt."""
