"""Wrong use of the command line."""


class UsageError(Exception):
    """Its text names the cause and the cure, in a line or two."""
