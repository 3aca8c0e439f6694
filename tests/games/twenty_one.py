SHORT = {"target": 0}
LONG = {"target": 200}
