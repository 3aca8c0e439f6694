"""Two tiny whole games, as another package might offer them. Each module has a `GAME` and imports only rules/."""
