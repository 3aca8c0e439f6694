"""How `hard` thinks in every game of tricks: it plays each move out on many deals that fit what it has seen.

NumPy plays all the deals at once. It is slow to import, so only `appraise` imports this package.
"""
