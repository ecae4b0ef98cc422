"""The numbers by which the model judges a pair of nodes, in named blocks.

To add a block, subclass `block.Block` in a file of its own and list it in `matrix.BLOCKS`.
Formulas write A for the adjacency matrix, N(u) for u's neighbours and k(u) for their number.
"""
