import pytest

from bot.demo.typed import TypingError, read_command


def option(name, kind, choices=None, span=(None, None), required=False):
    listed = [{"name": label, "value": value} for label, value in (choices or {}).items()]
    return {
        "name": name,
        "type": kind,
        "choices": listed,
        "minValue": span[0],
        "maxValue": span[1],
        "required": required,
    }


def command(invocation, *options):
    return {"invocation": invocation, "path": invocation.split(), "options": options}


GAME = option("game", "string", {"Sweet Sixteen": "sixteen"}, required=True)
COMMANDS = [
    command("play ranter", option("lives", "integer", span=(1, 5)), option("kings", "boolean")),
    command("tournament open", GAME, option("starts", "string")),
    command("stats", option("player", "user")),
    command("table"),
    command("tables"),
]


@pytest.mark.parametrize(
    ("text", "invocation", "options"),
    [
        ("/tables", "tables", {}),
        ("/play  ranter \n", "play ranter", {}),
        ("/play ranter lives:1 kings: False", "play ranter", {"lives": "1", "kings": False}),
        ("/tournament open sixteen starts:in 20m", "tournament open", {"game": "sixteen", "starts": "in 20m"}),
        (
            "/tournament open starts:<t:9:R> game:sweet sixteen",
            "tournament open",
            {"game": "sixteen", "starts": "<t:9:R>"},
        ),
        ("/stats @Guest", "stats", {"player": "7"}),
    ],
)
def test_a_command_is_read_with_its_options(text, invocation, options):
    found, given = read_command(text, COMMANDS, {"Guest": 7})
    assert found["invocation"] == invocation
    assert given == options


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("/", "Type / to see"),
        ("/play poker", "There is no /play poker here. Try /play ranter."),
        ("/play ranter life:1", "no option “life”. It takes lives, kings."),
        ("/play ranter lives:6", "from 1 to 5"),
        ("/play ranter lives:one", "whole number"),
        ("/play ranter kings:maybe", "one of true, false"),
        ("/tournament open", "“game:” takes one of Sweet Sixteen"),
        ("/tournament open sixteen starts:", "needs a value"),
        ("/stats Nobody", "one of Guest"),
        ("/table now", "It takes none."),
    ],
)
def test_a_mistake_is_named(text, said):
    with pytest.raises(TypingError, match=said):
        read_command(text, COMMANDS, {"Guest": 7})
