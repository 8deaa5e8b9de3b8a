"""The board: charts, tables and the week view, and the building of the site from run records."""
