"""Calls to play, for those who asked to be told when a lobby or a sign-up opens."""
