import pytest

from bot.art import podium
from bot.art.subjects import Podium, PodiumPlace


@pytest.mark.parametrize("name", ["Maximiliane von Hohenzollern", "the_longest_username_there_can_b", "W" * 32])
def test_any_name_that_discord_allows_is_whole(name, monkeypatch):
    written = []
    monkeypatch.setattr(podium, "write", lambda image, text, *style: written.append(text))
    podium.draw_podium(Podium("", tuple(PodiumPlace((name,), place, "") for place in (1, 2, 3))))
    assert "".join(written).replace(" ", "").count(name.replace(" ", "")) == 3
