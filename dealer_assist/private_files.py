"""Files and folders that are their owner's alone from the moment that they exist, whatever the umask."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

FILE_MODE, FOLDER_MODE = 0o600, 0o700


def private(path: str | Path, flags: int) -> int:
    """An `opener` for `open`."""
    descriptor = os.open(path, flags, FILE_MODE)
    make_private([Path(path)])
    return descriptor


def create_file(path: Path) -> None:
    """Raises FileExistsError without opening one that is there: closing it would drop SQLite's locks."""
    os.close(private(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL))


def create_folder(path: Path, *, parents: bool = False) -> None:
    """One that is already there keeps its mode, since it may hold other people's files too."""
    if not path.is_dir():
        path.mkdir(FOLDER_MODE, parents=parents, exist_ok=True)
        make_private([path])


def make_private(paths: Iterable[Path]) -> None:
    for path in paths:
        # A memory stick may have no modes, and a file may be another account's. `doctor` names those.
        with suppress(OSError):
            mode = path.stat().st_mode
            wanted = FOLDER_MODE if stat.S_ISDIR(mode) else FILE_MODE
            if (stat.S_ISDIR(mode) or stat.S_ISREG(mode)) and stat.S_IMODE(mode) != wanted:
                path.chmod(wanted)


def is_open_to_others(path: Path) -> bool:
    return os.name == "posix" and bool(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO))
