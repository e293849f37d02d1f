"""Files to tables and back.

A format's reader gives a `grid` of cells. `layout` finds the header in it, and `column_types`
and `cell_numbers` decide what each column holds, once for all formats.
"""
