"""One module for each game in the registry, named for its key, with all that the generic tests need of it.

SHORT     options for the fewest moves that the game can be played in
LONG      options under which no player runs out of turns
OPTIONS   by name, each option's default and what else it takes: a range, a tuple of words, or `bool`
VARIANTS  two or three sets of options, for short games, that between them take the computers down every path
GOLDEN    the size and options of the game that is kept, as players read it, in tests/rules/golden/KEY.txt
NEEDS_AIM if random players would hardly ever end a game; the last seat then plays as `easy`
PACKS     if several packs are shuffled together, how many
SECRETS   if hands lie face up, what is hidden instead, for the secrecy test to plant as leaks

referee(record)
    Objects to any breach of the rules, sharing no code with the engine. tests/rules/referee.py has the tools.
check_shuffles(record)
    Derives every card from the seed, by docs/fairness.md alone. tests/rules/fairness.py has the tools.
cards_in(state)
    Every card of the pack, once, from wherever the state has it: hands, piles, tricks, the moves played.
face_up(state, watcher)
    What the rules let a seat, or with None the channel, see in a state, beyond its own hand, the scores and who may
    act. Any value will do that compares with == and names its cards in its repr.
turned_up(state, step, watcher)
    Likewise what the move `step.played` tells them, beyond who made it and the move with its card left out.

The last two are the secrecy test's whole idea of what may be known, so they read the state and never a view.
A game also needs a line in tests/saved/records.jsonl.
"""

from importlib import import_module

from rules.registry import GAMES

FACTS = {key: import_module(f"tests.games.{key.replace('-', '_')}") for key in GAMES}
