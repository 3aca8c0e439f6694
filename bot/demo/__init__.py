"""The same bot on SimCord, a simulated Discord. Needs the `demo` extra."""
