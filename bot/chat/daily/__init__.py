"""The daily deal in Discord: its pages, and what happens when a day closes."""
