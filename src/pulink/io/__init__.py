"""Reading users' files: text, tables, networks, node data, pair lists and ratings."""
