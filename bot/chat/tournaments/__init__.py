"""Tournaments in Discord: their threads, their messages, and the director who keeps each evening moving."""
