"""Parlour: a Discord bot for traditional card games."""
