"""The bin report: `measures` works out the figures; `page` and `workbook` present them."""
