"""What is timed. Each function takes an input's arrays and a clock, and returns its result.

Peers run in environments without pulink, and no process should carry another's libraries in its
peak memory, so each function imports what it needs.
"""
