"""What an operator sees: the log, /healthz and /metrics."""

import json
import re
import signal
import socket

from prometheus_client.parser import text_string_to_metric_families

from tests.process.harness import adding_game, beside, monitor, query


async def test_metrics_count_what_happened(world):
    get = monitor(world.bot)
    room = await adding_game(world)
    failures = [503]
    world.wire.fault = lambda method, path: failures.pop() if failures and path.startswith("/channels/") else None
    for _ in range(4):
        await (await room.next_turn()).move()
    await room.next_turn()

    assert await get("/healthz") == (200, "ok\n")
    families = text_string_to_metric_families((await get("/metrics"))[1])
    value = {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}
    assert value["parlour_live_tables",] == 1
    assert value["parlour_moves_total", "person"] == 4
    assert value["parlour_moves_total", "computer"] == 0
    assert value["parlour_moves_created", "person"] > 0
    assert value["parlour_requests_total", "answer"] == 9  # /play, three Joins, Start and the moves
    assert value["parlour_answer_seconds_count",] in (8, 9)  # the last answer may still be on its way back
    assert value["parlour_errors_total", "passing"] == 1


async def test_a_taken_metrics_port_names_the_setting(world):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = await beside(world.bot, "run", PARLOUR_METRICS_PORT=str(taken.getsockname()[1]))
    assert ran.returncode == 2
    assert ran.stderr.count("\n") == 1
    assert "Choose another PARLOUR_METRICS_PORT" in ran.stderr


async def test_the_debug_log_names_the_table_and_no_secret(world):
    bot, wire = world.bot, world.wire
    bot.settings["PARLOUR_LOG_LEVEL"] = "debug"
    room = await adding_game(world)
    failures = [503, 429, 401]
    wire.fault = lambda method, path: failures.pop() if failures and path.startswith("/webhooks/") else None
    await room.play_out()
    assert await bot.stop(signal.SIGTERM) == 0

    log, ((table_id, record),) = bot.log.read_text(), query(bot.database, "SELECT * FROM records")
    assert failures == []
    assert f"table {table_id} ended: finished" in log
    tokens = [interaction.token for interaction in wire.backend.interactions.values()]
    for secret in (wire.environment["DISCORD_TOKEN"], json.loads(record)["shuffle"]["seed"], *tokens):
        assert secret not in log
    assert re.findall(r"[♠♥♦♣]|\b(?:10|[2-9AJQK])[SHDC]\b|\[card\]", log) == []
