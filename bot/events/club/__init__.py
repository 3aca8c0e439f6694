"""A server's club: purses that last, and seasons."""
