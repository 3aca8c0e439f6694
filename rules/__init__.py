"""The card games, with no I/O, clock, async or global random.

docs/contributing.md lists the names that a game or a script from another package may rely on.
"""
