"""The figures served at /metrics."""

from prometheus_client import Counter, Gauge, Histogram

LIVE_TABLES = Gauge("parlour_live_tables", "Lobbies and games in progress")
QUARANTINED = Gauge("parlour_quarantined", "1 while Discord lets the bot send no DMs")
MOVES = Counter("parlour_moves", "Moves committed, by who made them", ["by"])
ANSWER_SECONDS = Histogram(
    "parlour_answer_seconds",
    "From receiving an interaction until Discord has taken its first answer",
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3),
)
SHED = Gauge("parlour_shed", "What is given up: 0 nothing, 1 following, 2 tables' pictures too, 3 hands' pictures too")
LAG_SECONDS = Histogram(
    "parlour_lag_seconds", "How late the event loop runs, while it has work", buckets=(0.005, 0.025, 0.1, 0.5)
)
REQUESTS = Counter("parlour_requests", "Requests to Discord: answer, token (both exempt) or global", ["kind"])
ERRORS = Counter("parlour_errors", "Faults of Discord by cause, of storage, and bugs", ["kind"])

# A series that is missing until its first count would hide that count from a rate.
for _by in ("person", "computer"):
    MOVES.labels(_by)
for _kind in ("answer", "token", "global"):
    REQUESTS.labels(_kind)
