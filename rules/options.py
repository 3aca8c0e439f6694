"""House rules: what a game lets a table choose, and checking those choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rules.text import joined, tr, trc

Value: TypeAlias = bool | int | str
Options: TypeAlias = Mapping[str, Value]


class OptionError(ValueError):
    """Its text names the option and what it accepts. `args[0]` is the same text, which can be translated."""


@dataclass(frozen=True)
class Option:
    """A switch, a number within `span` or a word among `words`, according to the type of `default`."""

    name: str
    default: Value
    meaning: str
    span: range = range(0)
    words: tuple[str, ...] = ()
    is_addition: bool = False  # came after the game's first release, so a record may lack it

    def check(self, value: object) -> Value:
        if isinstance(value, bool | int | str) and type(value) is type(self.default):  # noqa: SIM102
            if isinstance(value, bool) or value in (self.words or self.span):
                return value
        given = repr(str(value)[:40])
        # Translators: {accepts} is a range of numbers, or a list of the words that may be typed.
        raise OptionError(
            tr("{option} takes {accepts}, not {given}", option=self.name, accepts=self.accepts, given=given)
        )

    def parse(self, text: str) -> Value:
        word = text.strip().lower()
        if isinstance(self.default, bool):
            return self.check({"true": True, "on": True, "false": False, "off": False}.get(word, text))
        return self.check(int(word) if self.span and word.isdecimal() and len(word) < 10 else word)

    @property
    def accepts(self) -> str:
        if self.span:
            return tr("a whole number from {least} to {most}", least=self.span[0], most=self.span[-1])
        return joined(trc("between two choices", " or "), self.words or ("true", "false"))


def find(offered: Sequence[Option], name: str) -> Option:
    for option in offered:
        if option.name == name:
            return option
    names = ", ".join(option.name for option in offered)
    raise OptionError(tr("there is no option {given}; choose from {names}", given=repr(name[:40]), names=names))


def complete(offered: Sequence[Option], chosen: Mapping[str, object]) -> dict[str, Value]:
    """Every option's value: the one chosen, checked, or else its default."""
    checked = {name: find(offered, name).check(value) for name, value in chosen.items()}
    return {option.name: checked.get(option.name, option.default) for option in offered}
