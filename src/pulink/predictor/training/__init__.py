"""From holdouts of a graph to a scorer."""
