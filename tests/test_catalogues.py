"""`python -m tools.catalogues` mends whatever is out of date here."""

import gettext
import re
from io import BytesIO

import pytest
from babel.messages import Message

from bot import locales
from rules.text import tr, translate, trc, trn
from tools import catalogues

every_language = pytest.mark.parametrize("language", catalogues.TRANSLATED)
LIVES = ("{count} life", "{count} lives")


@pytest.fixture(scope="module")
def template():
    return catalogues.extract()


def listing(file):
    """What it says in English, however a translator's tool has laid it out."""
    return {(each.context, each.id) for each in catalogues.read(file) if each.id}


def test_every_message_is_a_literal_with_plain_named_placeholders(template):
    for message in filter(lambda each: each.id, template):
        for form in message.id if message.pluralizable else [message.id]:
            assert not re.search("[{}]", re.sub(r"{[a-z_]+\d?}", "", form)), form


def test_the_template_is_up_to_date(template):
    assert catalogues.TEMPLATE.read_text("utf-8") == catalogues.as_po(template).decode()


@every_language
def test_a_catalogue_is_complete_sound_and_compiled(template, language):
    assert listing(catalogues.po_file(language)) == {(each.context, each.id) for each in template if each.id}
    catalogue = catalogues.updated(language, template)
    assert catalogues.faults(catalogue) == []
    fresh = gettext.GNUTranslations(BytesIO(catalogues.as_mo(catalogue)))
    assert locales.read(language)._catalog | {"": ""} == fresh._catalog | {"": ""}


def test_nested_messages_are_found_with_their_contexts_plurals_and_notes():
    source = (
        "# Translators: a note\n# on two lines.\n"
        'x = [\n    tr("Of {a}", a=trc("verb", "Draw")),\n]\n'
        'trn("One", "Many", 2)\n'
    )
    assert [(each.context, each.id, each.auto_comments) for each in catalogues.messages_in(source, "x.py")] == [
        (None, "Of {a}", ["a note on two lines."]),
        ("verb", "Draw", ["a note on two lines."]),
        (None, ("One", "Many"), []),
    ]


@pytest.mark.parametrize("call", ["tr(text)", 'tr(f"{x} wins")', 'trc("a", "b" + c)', 'trn("a", many, 2)'])
def test_a_message_that_is_not_a_literal_is_refused(call):
    with pytest.raises(ValueError, match=r"x\.py, line 1"):
        list(catalogues.messages_in(call, "x.py"))


@pytest.mark.parametrize(
    ("language", "source", "translation", "fault"),
    [
        ("de", "{name} wins", "{name} gewinnt", None),
        ("de", "{name} wins", "", "it is not translated"),
        ("de", "{name} wins", "{Name} gewinnt", "it adds or drops {Name}, {name}"),
        ("de", "{name} wins", "{name gewinnt", "it has an unmatched brace"),
        ("de", "Type `/play`", "Tippe `/spielen`", "it adds or drops `/play`, `/spielen`"),
        ("de", LIVES, ("ein Leben", "{count} Leben"), None),
        ("ru", LIVES, ("одна жизнь", "{count} жизни", "{count} жизней"), "it adds or drops {count}"),
        ("ru", LIVES, ("{count} жизнь", "{count} жизни"), "it needs 3 forms, not 2"),
    ],
)
def test_a_faulty_translation_is_named(language, source, translation, fault):
    assert catalogues.fault(Message(source, translation), catalogues.Undated(language)) == fault


def test_a_compiled_catalogue_translates_and_leaves_what_it_lacks_in_english():
    russian = catalogues.Undated("ru")
    russian.add(LIVES, ("{count} жизнь", "{count} жизни", "{count} жизней"))
    russian.add("Draw", "Взять", context="verb")
    russian.add("{name} wins", "{oops}")
    compiled = gettext.GNUTranslations(BytesIO(catalogues.as_mo(russian)))
    texts = [trn(*LIVES, 21), trn(*LIVES, 5), trc("verb", "Draw"), tr("Draw"), tr("{name} wins", name="Oak")]
    assert [translate(text, compiled) for text in texts] == ["21 жизнь", "5 жизней", "Взять", "Draw", "Oak wins"]


SAMPLE = 'msgid "Back"\nmsgstr "Zurück"\n'


@pytest.fixture
def turkish(tmp_path, monkeypatch):
    """The file of a language that is not the first, in a project with one message."""
    template = catalogues.Undated()
    template.add("Back")
    monkeypatch.setattr(catalogues, "extract", lambda: template)
    monkeypatch.setattr(catalogues, "TEMPLATE", tmp_path / "parlour.pot")
    catalogues.po_file("tr").parent.mkdir(parents=True)
    return catalogues.po_file("tr")


@pytest.mark.parametrize(
    "saved", [SAMPLE.encode("utf-8-sig"), SAMPLE.replace("\n", "\r").encode(), SAMPLE.replace("\n", " \r\n").encode()]
)
def test_a_catalogue_is_read_however_its_editor_marks_it_and_ends_its_lines(turkish, saved):
    turkish.write_bytes(saved)
    catalogues.main()
    assert SAMPLE in turkish.read_text("utf-8")
    assert gettext.GNUTranslations(BytesIO(turkish.with_suffix(".mo").read_bytes())).gettext("Back") == "Zurück"


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (SAMPLE.encode("utf-16"), "Save it again, as UTF-8"),
        (SAMPLE.encode("utf-16-le"), "Save it again, as UTF-8"),
        (SAMPLE.encode("cp1252"), "Save it again, as UTF-8"),
        (SAMPLE.replace('ück"', "ück").encode(), "Line 2 of"),
        (SAMPLE.replace('"Zurück"', "„Zurück“").encode(), "straight quote"),
        (SAMPLE.replace("ü", '"').encode(), "Line 2 of"),
        (b'msgid "Back"\n', "missing msgstr"),
        (b"", "holds no messages"),
    ],
)
def test_a_catalogue_that_would_be_misread_is_refused_and_no_file_changes(turkish, tmp_path, capsys, saved, cause):
    turkish.write_bytes(saved)
    assert catalogues.main() == 2
    assert cause in capsys.readouterr().err
    assert {file: file.read_bytes() for file in tmp_path.rglob("*.*")} == {turkish: saved}
