"""Text for players: written in English now, and translated when its reader is known.

A `Text` is an ordinary English `str` that remembers how it was made. Anything that makes a new string of it, such as
an f-string, `+` or `str.join`, forgets that, so put pieces together with `layout`, `joined` and `listed`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Protocol, Self


class Catalogue(Protocol):
    """One language's messages, as the standard library's `gettext` reads them."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, one: str, many: str, count: int, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...


class Text(str):
    __slots__ = ("parts", "recipe")
    recipe: Callable[..., str]
    parts: tuple[Any, ...]

    def __new__(cls, english: str, recipe: Callable[..., str], *parts: Any) -> Self:
        text = str.__new__(cls, english)
        text.recipe, text.parts = recipe, parts
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, (str(self), self.recipe, *self.parts)


def translate(text: str, catalogue: Catalogue) -> str:
    """A plain string, such as a name, is the same in every language."""
    return text.recipe(catalogue, *text.parts) if isinstance(text, Text) else text


def tr(message: str, /, **values: object) -> str:
    """A whole sentence or label, with named placeholders. `message` must be a literal, or it is not extracted."""
    return Text(message.format_map(values), _sentence, message, values) if values else _fixed(message)


def trc(context: str, message: str, /, **values: object) -> str:
    """Like `tr`, for words that mean different things in different places, such as "Draw"."""
    return Text(message.format_map(values), _in_context, context, message, values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `tr`, for a sentence that depends on a number, which fills `{count}`."""
    values["count"] = str(count).replace("-", "−")
    return Text((one if abs(count) == 1 else many).format_map(values), _plural, one, many, abs(count), values)


def layout(template: str, /, *pieces: object) -> str:
    """Pieces among markup and punctuation, as in `layout("-# {}", line)`. The template holds no words."""
    return Text(template.format(*pieces), _layout, template, pieces)


def joined(separator: str, pieces: Iterable[str]) -> str:
    """Empty pieces are left out."""
    kept = [piece for piece in pieces if piece]
    return Text(separator.join(kept), _joined, separator, kept)


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return items[0] if items else ""
    return trc("the end of a list", "{items} and {last}", items=series(items[:-1]), last=items[-1])


def series(items: Iterable[str]) -> str:
    """A list with no "and"."""
    return joined(trc("between the items of a list", ", "), items)


def labelled(label: str, value: object) -> str:
    return trc("a label and its value", "{label}: {value}", label=label, value=value)


def noted(text: str, note: str) -> str:
    return trc("a note in brackets", "{text} ({note})", text=text, note=note)


def percent(share: float) -> str:
    return trc("percentage", "{number}%", number=f"{share * 100:.0f}")


def decimal(number: float, *, signed: bool = False) -> str:
    """To one place."""
    whole, tenths = format(number, "+z.1f" if signed else "z.1f").replace("-", "−").split(".")
    return trc("a number with its decimal mark", "{whole}.{tenths}", whole=whole, tenths=tenths)


@cache
def _fixed(message: str) -> str:
    return Text(message.format(), _sentence, message, {})


def _sentence(catalogue: Catalogue, message: str, values: Mapping[str, Any]) -> str:
    return _fill(catalogue, catalogue.gettext(message), values)


def _in_context(catalogue: Catalogue, context: str, message: str, values: Mapping[str, Any]) -> str:
    return _fill(catalogue, catalogue.pgettext(context, message), values)


def _plural(catalogue: Catalogue, one: str, many: str, count: int, values: Mapping[str, Any]) -> str:
    return _fill(catalogue, catalogue.ngettext(one, many, count), values)


def _fill(catalogue: Catalogue, template: str, values: Mapping[str, Any]) -> str:
    return template.format_map({name: translate(value, catalogue) for name, value in values.items()})


def _layout(catalogue: Catalogue, template: str, pieces: Sequence[Any]) -> str:
    return template.format(*[translate(piece, catalogue) for piece in pieces])


def _joined(catalogue: Catalogue, separator: str, pieces: Sequence[str]) -> str:
    return translate(separator, catalogue).join([translate(piece, catalogue) for piece in pieces])
