"""The card games. Standard library only: no I/O, clock, async or global random.

The public names are those in each module's `__all__`. A game from another package may rely on them.
"""
