"""From bytes to a table of cells, and from cells to numbers and times."""
