"""Tournaments: who plays where and when, and what it adds up to. Their games are ordinary tables."""
