"""The two papers' experiments: grids, claims, tables and figures."""
