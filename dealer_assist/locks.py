"""Lock files, by which one process says that it is using something. The system lets go if it dies."""

from pathlib import Path

from filelock import FileLock, lock_descriptor, unlock_descriptor

from dealer_assist.private_files import FILE_MODE, make_private


def take_lock(path: Path) -> FileLock:
    """Raises filelock.Timeout if another process has it."""
    lock = FileLock(path, mode=FILE_MODE, thread_local=False)
    # `is_locked` takes the same lock for a moment, so wait long enough for it to let go.
    lock.acquire(timeout=1)
    make_private([path])
    return lock


def is_locked(path: Path) -> bool:
    """Writes nothing, so it works in a read-only folder and never brings back one that was removed."""
    try:
        with path.open("rb") as file:
            if free := lock_descriptor(file.fileno(), blocking=False):
                unlock_descriptor(file.fileno())
            return not free
    except (FileNotFoundError, NotADirectoryError):
        return False
