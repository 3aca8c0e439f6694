"""The demo, with a hand behind the scenes: it notes each interaction's languages, and makes a thread when asked."""

import sys
from pathlib import Path

from bot.cli import main
from bot.demo import serve, world


class StagedWorld(world.World):
    def __init__(self, env):
        super().__init__(env)
        env.backend.subscribers.append(self._hear)

    def _hear(self, event, payload):
        backend = self.env.backend
        if event == "INTERACTION_CREATE":
            Path("locales").write_text(f"{payload['locale']} {payload.get('guild_locale')}")
        elif event == "MESSAGE_CREATE" and payload["content"] == "A thread, please":
            thread = backend.create_thread(self.channel.id, "Table 2", backend.bot_user.id)
            player = self.people["Player"]
            backend.create_message(thread.id, backend.bot_user.id, f"{player.mention}, you sit here.")
            backend.create_message(self.channel.id, backend.bot_user.id, f"Go to <#{thread.id}>.")


if __name__ == "__main__":
    serve.World = StagedWorld
    sys.exit(main())
