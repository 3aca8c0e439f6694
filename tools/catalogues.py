"""Brings the template, each language's .po file and its .mo up to date: `python -m tools.catalogues`."""

import ast
import gettext
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message, mofile, pofile

from bot import locales

ROOT = Path(__file__).parent.parent
TEMPLATE = ROOT / "bot" / "locales" / f"{locales.DOMAIN}.pot"
TRANSLATED = [language for language in locales.LANGUAGES if language != locales.ENGLISH]
_LITERALS = {"tr": 1, "trc": 2, "trn": 2}  # how many of the first arguments must be
_NOTE = re.compile(r"^ *# Translators: (.*\n(?: *#.*\n)*)", re.MULTILINE)
_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")
_STRING_LINE = re.compile(r'(msgctxt |msgid |msgid_plural |msgstr |msgstr\[\d\] )? *"([^"\\]|\\[\\"nrt])*"')


class CatalogueError(Exception):
    """Its text names the file, the cause and the cure."""


class Undated(Catalog):
    """Its file changes only when a message does."""

    def __init__(self, language: str | None = None) -> None:
        super().__init__(language, header_comment="# Parlour's messages: see docs/languages.md.", fuzzy=False)

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [("Project-Id-Version", "Parlour"), *(each for each in super().mime_headers if each[0] in _HEADERS)]


def po_file(language: str) -> Path:
    return TEMPLATE.parent / language / "LC_MESSAGES" / f"{locales.DOMAIN}.po"


def read(file: Path) -> Catalog:
    """Raises `CatalogueError` for anything that Babel would misread, since the file is about to be written again."""
    try:
        lines = [line.strip() for line in file.read_text("utf-8-sig").split("\n")]
    except UnicodeDecodeError:
        raise CatalogueError(f"{file} is not UTF-8 text. Save it again, as UTF-8.") from None
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise CatalogueError(f"{file} is not UTF-8 text. Save it again, as UTF-8.")
        # Babel drops a string's first and last characters without looking at them.
        if line and not line.startswith("#") and not _STRING_LINE.fullmatch(line):
            raise CatalogueError(
                f'Line {number} of {file} cannot be read: {line[:60]!r}. Write it like msgstr "text", with a straight '
                'quote at each end, and \\" or \\\\ for a quote or a backslash inside.'
            )
    try:
        catalogue = pofile.read_po(lines, abort_invalid=True)
    except pofile.PoFileError as error:
        raise CatalogueError(
            f"Line {error.lineno + 1} of {file} cannot be read: {str(error).rpartition(' on ')[0]}."
        ) from None
    except (ValueError, LookupError) as error:
        raise CatalogueError(f"The header of {file} cannot be read: {error}.") from None
    if not len(catalogue):
        raise CatalogueError(f"{file} holds no messages. Put it back, or delete it to start afresh.")
    return catalogue


def extract() -> Catalog:
    template = Undated()
    for name in sorted(
        file.relative_to(ROOT).as_posix() for top in ("bot", "rules") for file in (ROOT / top).rglob("*.py")
    ):
        for message in messages_in((ROOT / name).read_text("utf-8"), name):
            template[message.id] = message
    return template


def messages_in(source: str, name: str) -> Iterator[Message]:
    """Raises `ValueError` for one that is not a literal, which Babel's own extractor would pass over in silence."""
    nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt | ast.expr)]
    notes = dict(_notes(source, nodes))
    for call in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id in _LITERALS):
            continue
        kind = call.func.id
        texts = [str(each.value) for each in call.args[: _LITERALS[kind]] if isinstance(each, ast.Constant)]
        if len(texts) < _LITERALS[kind]:
            raise ValueError(f"{name}, line {call.lineno}: the message of {kind}() is not a literal")
        yield Message(
            tuple(texts) if kind == "trn" else texts[-1],
            context=texts[0] if kind == "trc" else None,
            locations=[(name, 0)],
            auto_comments=[notes[call.lineno]] if call.lineno in notes else [],
        )


def _notes(source: str, nodes: list[ast.stmt | ast.expr]) -> Iterator[tuple[int, str]]:
    """By line. A note is for all of whatever starts on the line below it."""
    for found in _NOTE.finditer(source):
        first = source.count("\n", 0, found.end()) + 1
        last = max((node.end_lineno or first for node in nodes if node.lineno == first), default=first)
        note = re.sub(r"\n *#", "", found[1]).strip()
        yield from ((line, note) for line in range(first, last + 1))


def updated(language: str, template: Catalog) -> Catalog:
    """The template's messages, with the translations and remarks that the language has for them."""
    known, catalogue = Catalog(), Undated(language)
    if po_file(language).exists():
        known = read(po_file(language))
    for message in filter(lambda each: each.id, template):
        entry = catalogue[message.id] = message.clone()
        if (old := known.get(message.id, message.context)) and old.id == message.id:
            entry.string, entry.user_comments = old.string, old.user_comments
            entry.flags |= old.flags & {"fuzzy"}
    return catalogue


def fault(message: Message, catalogue: Catalog) -> str | None:
    """What is wrong with a translation, if anything is."""
    sources = [message.id] if isinstance(message.id, str) else message.id
    forms = [message.string] if isinstance(message.string, str) else message.string or ()
    if not forms or not all(forms) or message.fuzzy:
        return "it is not translated"
    if len(forms) != (wanted := catalogue.num_plurals if message.pluralizable else 1):
        return f"it needs {wanted} forms, not {len(forms)}"
    needed, form_of = _fixed_parts(sources[-1]), gettext.c2py(catalogue.plural_expr)
    allowed = needed.union(_fixed_parts(sources[0]), ["{count}"] if message.pluralizable else [])
    for index, form in enumerate(forms):
        is_only_for_one = message.pluralizable and [n for n in range(30) if form_of(n) == index] == [1]
        try:
            found = _fixed_parts(form)
        except ValueError:
            return "it has an unmatched brace"
        if changed := (found - allowed) | (needed - found - ({"{count}"} if is_only_for_one else set())):
            return f"it adds or drops {', '.join(sorted(changed))}"
    return None


def _fixed_parts(text: str) -> set[str]:
    """Placeholders, and what a player types."""
    fields = [(name, spec, cast) for _, name, spec, cast in Formatter().parse(text) if name is not None]
    return {f"{{{name}{spec or cast or ''}}}" for name, spec, cast in fields} | set(re.findall("`[^`]+`", text))


def faults(catalogue: Catalog) -> list[str]:
    return [f"{each.id!r}: {found}" for each in catalogue if each.id and (found := fault(each, catalogue))]


def as_po(catalogue: Catalog) -> bytes:
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel's guesses at a format differ between its versions
    pofile.write_po(written := BytesIO(), catalogue, width=0, include_lineno=False)
    return written.getvalue()


def as_mo(catalogue: Catalog) -> bytes:
    """Without faulty entries, which then stay in English."""
    sound = Undated(catalogue.locale_identifier)
    for message in catalogue:
        if message.id and not fault(message, catalogue):
            sound[message.id] = message
    mofile.write_mo(written := BytesIO(), sound)
    return written.getvalue()


def save(language: str, catalogue: Catalog) -> None:
    po_file(language).parent.mkdir(parents=True, exist_ok=True)
    po_file(language).write_bytes(as_po(catalogue))
    po_file(language).with_suffix(".mo").write_bytes(as_mo(catalogue))


def main() -> int:
    template, complaints = extract(), []
    try:
        catalogues = {language: updated(language, template) for language in TRANSLATED}
    except CatalogueError as error:
        print(f"{error} No file was changed.", file=sys.stderr)
        return 2
    TEMPLATE.write_bytes(as_po(template))
    for language, catalogue in catalogues.items():
        save(language, catalogue)
        complaints += [f"{language}: {line}" for line in faults(catalogue)]
    print("\n".join(complaints) or "The catalogues are complete.")
    return bool(complaints)


if __name__ == "__main__":
    sys.exit(main())
