import pytest

from rules.options import OptionError, complete, find
from rules.registry import GAMES
from tests.games import FACTS

RANTER = GAMES["ranter"].options
SWITCH = "true or false"


@pytest.mark.parametrize("key", GAMES)
def test_every_option_with_its_default_and_range(key):
    offered = {option.name: (option.default, option.span or option.words or bool) for option in GAMES[key].options}
    assert offered == FACTS[key].OPTIONS


@pytest.mark.parametrize("key", GAMES)
def test_a_games_own_choices_of_options_are_valid(key):
    game = GAMES[key]
    for chosen in (game.short, game.one_deal or {}, FACTS[key].SHORT, FACTS[key].LONG):
        assert complete(game.options, chosen).items() >= chosen.items()
    assert game.lone_seats in game.seats


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("lives", "1", 1),
        ("lives", " 5 ", 5),
        ("cry", "TRUE", True),
        ("cry", "on", True),
        ("cry", "false", False),
        ("cry", "off", False),
        ("ties", "All", "all"),
    ],
)
def test_text_is_parsed(name, text, value):
    assert repr(find(RANTER, name).parse(text)) == repr(value)


@pytest.mark.parametrize("text", ["0", "6", "-1", "2.0", "", "three", "²", "true", pytest.param("9" * 5000, id="huge")])
def test_a_bad_number_is_refused_with_the_range(text):
    with pytest.raises(OptionError, match=r"^lives takes a whole number from 1 to 5, not '.{0,40}'$"):
        find(RANTER, "lives").parse(text)


@pytest.mark.parametrize(("name", "accepts"), [("cry", SWITCH), ("ties", "last or all")])
def test_a_bad_word_is_refused_with_the_good_ones(name, accepts):
    with pytest.raises(OptionError, match=f"^{name} takes {accepts}, not '1'$"):
        find(RANTER, name).parse("1")


@pytest.mark.parametrize("chosen", [{"lives": True}, {"lives": 3.0}, {"lives": "3"}, {"cry": 1}, {"ties": ["all"]}])
def test_a_value_of_the_wrong_type_is_refused(chosen):
    with pytest.raises(OptionError, match=f"^{next(iter(chosen))} takes"):
        complete(RANTER, chosen)


def test_defaults_fill_what_was_not_chosen():
    assert complete(RANTER, {"kings": True}) == {"lives": 3, "cry": False, "kings": True, "ties": "last"}


def test_an_unknown_option_is_named_with_the_known_ones():
    with pytest.raises(OptionError, match=r"^there is no option 'target'; choose from lives, cry, kings, ties$"):
        complete(RANTER, {"target": 50})
