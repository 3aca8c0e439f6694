"""What each command and button does. A handler answers once, or raises `RefusedError` with the line to answer."""
