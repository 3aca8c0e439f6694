"""What the manual says that can be checked against the code."""

import re
from pathlib import Path

import pytest

from rules.registry import GAMES

ROOT = Path(__file__).parents[1]
DOCS = sorted((ROOT / "docs").glob("*.md"))
every_page = pytest.mark.parametrize("page", [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS], ids=lambda p: p.name)


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


@every_page
def test_the_files_named_exist(page):
    named = re.findall(r"`((?:bot|rules|tests|tools|benchmarks)/[a-z_/.]*)`", prose(page))
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_the_readme_names_every_game_and_page():
    readme = " ".join(prose(ROOT / "README.md").split())
    assert [game.title for game in GAMES.values() if game.title not in readme] == []
    assert [page.name for page in DOCS if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_rules_page_has_each_options_values_and_default(game):
    (section,) = [part for part in prose(ROOT / "docs/rules.md").split("\n## ") if part.startswith(f"{game.title}\n")]
    for option in game.options:
        if isinstance(option.default, bool):
            values, default = "on, off", "on" if option.default else "off"
        elif option.span:
            values, default = f"{option.span[0]}–{option.span[-1]}", option.default
        else:
            values, default = ", ".join(f"`{word}`" for word in option.words), f"`{option.default}`"
        assert f"| `{option.name}` | {values} | {default} |" in section
