"""The daily deal: which cards, what par is, and each person's one try."""
