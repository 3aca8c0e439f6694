"""The little that must outlast a restore, in a file of its own beside the database. Everything here blocks."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bot.store import codec, erasures, files
from bot.store.erasures import Erasure


@dataclass(frozen=True)
class Entries:
    run: int = 0  # the latest database's. One whose own is lower is a copy from earlier
    witness: str | None = None  # the name of a copy that holds all that was last played, if the database does not
    erased: tuple[Erasure, ...] = ()


class Logbook:
    """Only whoever has claimed the database may change it."""

    def __init__(self, database: Path) -> None:
        self._database, self._file = database, files.beside(database, ".logbook")
        cure = "Delete it to go on, though a restore will then bring back whoever was erased since the backup."
        with files.refusing(database, f"{self._file} cannot be read", "Check its permissions."):
            try:
                self.entries = codec.decode(Entries, self._file.read_bytes()) if self.exists else Entries()
            except ValueError:
                raise files.DatabaseRefusedError(f"{self._file} is damaged. {cure}") from None

    @property
    def exists(self) -> bool:
        return self._file.exists()

    @property
    def witness(self) -> Path | None:
        return self._database.with_name(self.entries.witness) if self.entries.witness else None

    def note(self, **changes: Any) -> None:
        if (entries := replace(self.entries, **changes)) != self.entries:
            self._save(entries)

    def note_witness(self, copy: Path | None) -> None:
        """Writes even if nothing changes, since the file may have been lost along with the database."""
        self._save(replace(self.entries, witness=copy.name if copy else None))

    def add_erasures(self, erased: Iterable[Erasure]) -> None:
        self.note(erased=tuple(dict.fromkeys((*self.entries.erased, *erased))))

    def expire(self, now: float) -> None:
        self.note(erased=tuple(each for each in self.entries.erased if each.at >= now - erasures.KEEP_SECONDS))

    def _save(self, entries: Entries) -> None:
        with files.appearing_whole(self._file) as partial:
            partial.write_text(codec.encode(entries), "utf-8")
        self.entries = entries
