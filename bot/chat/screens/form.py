"""A modal with one short field."""

from typing import NamedTuple

from bot import locales
from bot.chat.screens.parts import Json
from rules.text import translate

MOST_TITLE, MOST_HELP, MOST_TYPED = 45, 100, 20
_INPUT, _LABEL, _ONE_LINE = 4, 18, 1


class Form(NamedTuple):
    custom_id: str  # routed like a button's when the form is sent
    label: str
    help: str
    longest: int = MOST_TYPED

    def body(self, language: str | locales.Blend) -> Json:
        catalogue = locales.catalogue(language)
        label, note = (translate(text, catalogue) if catalogue else text for text in (self.label, self.help))
        field = {"type": _INPUT, "custom_id": "typed", "style": _ONE_LINE, "max_length": self.longest}
        labelled = {"type": _LABEL, "label": label[:MOST_TITLE], "description": note[:MOST_HELP], "component": field}
        return {"custom_id": self.custom_id, "title": label[:MOST_TITLE], "components": [labelled]}


def typed_in(data: Json) -> str:
    """From the interaction that sends a form back."""
    return next((str(part["component"]["value"]) for part in data.get("components", ()) if "component" in part), "")
