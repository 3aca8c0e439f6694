"""People who use the real bot only through what Discord shows them, for the tests and the benchmarks.

A `World` holds `Room`s, which hold `Player`s, all over SimCord's backend. `simulated` runs the bot in this process on
virtual time, and `loopback` as a process of its own behind `tests.loopback`; only the way of waiting differs.
"""
