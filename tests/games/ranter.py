SHORT = {"lives": 1}
LONG = {"lives": 5}
