"""`parlour backup` and `parlour restore`."""

from pathlib import Path

from bot.cli.usage import UsageError
from bot.runtime import settings
from bot.store import backups, files


def backup(file: Path | None) -> int:
    database = settings.load().database
    if not files.inspect(database, len(files.migrations())):
        raise UsageError(f"There is no database at {database}. Run this in the bot's folder, or set PARLOUR_DB.")
    file = file or files.backup_name(database, "manual")
    _refuse_own_part(database, file)
    if file.is_dir():
        raise UsageError(f"{file} is a folder. Name the file to write, such as {file / 'parlour-backup.db'}.")
    if file.exists() and not _is_earlier_backup(file):
        raise UsageError(f"{file} exists and is not an earlier backup, so it was left alone. Name another file.")
    files.back_up(database, file)
    print(f"Copied {database} to {file}.")
    return 0


def restore(file: Path) -> int:
    database = settings.load().database
    _refuse_own_part(database, file)
    if not file.is_file():
        raise UsageError(f"There is no file at {file}. Name a backup, such as one of {database}.*.backup.")
    kept = backups.restore(database, file)
    print(f"Restored {database} from {file}." + (f" What it replaced is kept in {kept}." if kept else ""))
    return 0


def _refuse_own_part(database: Path, file: Path) -> None:
    endings = ("", "-wal", "-shm", ".lock", ".erased", ".logbook")
    if file.resolve() in [files.beside(database, end).resolve() for end in endings]:
        raise UsageError(f"{file} is part of the database itself. Name another file.")


def _is_earlier_backup(file: Path) -> bool:
    if not file.stat().st_size:
        return True  # nothing to lose
    try:
        files.inspect(file, len(files.migrations()))
    except files.DatabaseRefusedError:
        return False
    return not files.beside(file, "-wal").exists()  # which would mean that it is in use
