SHORT = {"deals": 1}
LONG = {"deals": 8}
