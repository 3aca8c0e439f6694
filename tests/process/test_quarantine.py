from tests.process.harness import beside, eventually, monitor, query


async def test_the_operator_is_told_of_a_quarantine_also_after_a_restart(world):
    bot, room, get = world.bot, await world.room(1), monitor(world.bot)
    refusal = 403, {"code": 20026, "message": "Flagged"}
    world.wire.refusal = lambda request: refusal if request.path == "/users/@me/channels" else None
    await bot.start()
    await room.start("twenty-one")
    await eventually(lambda: room.host.hand and query(bot.database, "SELECT * FROM quarantine"))
    await world.restart()

    status, health = await get("/healthz")
    assert status == 200, "a restart would not help"
    assert "quarantined" in health
    assert "parlour_quarantined 1.0" in (await get("/metrics"))[1]
    assert "quarantined" in bot.log.read_text()
    doctor = await beside(bot, "doctor")
    assert doctor.returncode == 2
    assert "wrong Discord has quarantined the bot" in doctor.stdout
