"""A chart is described once, and drawn from that in the window, a web page and a workbook."""
