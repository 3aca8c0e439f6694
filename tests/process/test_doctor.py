"""What `parlour doctor` finds out from Discord."""

from bot.chat.permissions import NEEDED
from tests.process.harness import beside


def findings(ran, verdict):
    return [line[6:] for line in ran.stdout.splitlines() if line.startswith(verdict)]


async def test_every_assumption_holds_in_a_sound_channel_and_nothing_is_left(world):
    room, install = await world.room(0), {"scopes": ["bot"], "permissions": str(NEEDED)}
    world.wire.api.application = {"privacy_policy_url": "https://example.org/privacy", "install_params": install}
    ran = await beside(world.bot, "doctor", "--channel", str(room.channel.id))
    assert ran.returncode == 0
    assert ran.stderr == ""
    assert findings(ran, "wrong") == []
    assert findings(ran, "note") == []
    assert {"A result with its picture can be posted.", "An edit keeps a picture."} < {*findings(ran, "ok")}
    (thread,) = room.threads
    assert [message for message in (*room.public, *thread.public) if message.components] == []
    assert thread.channel.thread_metadata.archived
    assert world.wire.counts["gateway"] == 0
    assert not world.database.exists()


async def test_each_assumption_that_fails_has_a_line_and_so_has_the_portal(world):
    room, api = await world.room(0), world.wire.api
    install = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    api.application, api.nonce_seconds = {"integration_types_config": {"0": install}}, 0
    world.wire.refusal = lambda request: (403, {"code": 400001, "message": "Limited"}) if request.files else None
    await room.deny(create_public_threads=True)
    ran = await beside(world.bot, "doctor", "--channel", str(room.channel.id))
    assert [line.partition(":")[0] for line in findings(ran, "wrong")] == [
        "A result with its picture can be posted",
        "A post that is repeated appears once",
        "An edit keeps a picture",
        "A thread can be made and posted in",
    ]
    assert [line[:19] for line in findings(ran, "note")] == ["Add App on the bot'", "Discord requires a "]
    assert ran.returncode == 2
    assert room.public == []


async def test_an_unknown_channel_is_named_with_the_cure(world):
    ran = await beside(world.bot, "doctor", "--channel", "123")
    (line,) = findings(ran, "wrong")
    assert ran.returncode == 2
    assert line.endswith("Copy the id of a text channel on a server that the bot is in.")


async def test_it_says_how_to_allow_group_dms_and_then_gives_the_link_and_checks_the_commands(world):
    room = await world.room(0)
    assert "tick User Install" in (await beside(world.bot, "doctor")).stdout
    world.outside.is_allowed = True
    ran = await beside(world.bot, "doctor", "--channel", str(room.channel.id))
    assert "scope=applications.commands&integration_type=1" in ran.stdout
    assert [line.partition(":")[0] for line in findings(ran, "wrong")] == ["Discord offers /play in group DMs"]
    await world.bot.start()
    await world.until(lambda: world.backend.find_command("play", None), "the commands were not registered")
    ran = await beside(world.bot, "doctor", "--channel", str(room.channel.id))
    assert "Discord offers /play in group DMs." in findings(ran, "ok")
