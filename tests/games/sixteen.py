SHORT = {}
LONG = {}
