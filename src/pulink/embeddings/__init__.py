"""Five ways to give each node of a network a vector."""
