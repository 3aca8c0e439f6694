"""The card games. Standard library only: no I/O, clock, async or global random."""
