"""Lobbies, seats, turns and deadlines. Knows nothing of Discord."""
