"""The features by which a user and an item are judged.

A block learns about the items from the known histories. It then describes pairs of any histories,
so a new user needs no refit. A pair's values never depend on the other pairs or users.
"""
