"""The link paper's grid of cells, its claims, tables and figures."""
