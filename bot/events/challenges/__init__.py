"""Challenges: one person invites another to a game, which is then an ordinary table."""
