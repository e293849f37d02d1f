"""The report on bins or a scorecard. `measures` gathers the figures. `tables`, `charts`, `findings`
and `about` put them for people, and `page` and `workbook` lay those out, as the window does."""
