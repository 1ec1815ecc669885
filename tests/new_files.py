"""New journals and pits, as copies of the first. Running the migrations would take longer than most tests."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from dealer_assist.journal.database import FILE_NAME, writing
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.setup import init_pit
from dealer_assist.private_files import create_folder, private


def new_journal(data):
    """Unless the folder is there already."""
    if not data.exists():
        create_folder(data, parents=True)
        _write(data / FILE_NAME, _empty_journal())


def new_sqlite_pit(file):
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        _write(file, _empty_pit())


def _write(path, contents):
    with open(path, "xb", opener=private) as file:
        file.write(contents)


@cache
def _empty_journal():
    with TemporaryDirectory() as folder:
        with writing(Path(folder), durable=False):
            pass
        return Path(folder, FILE_NAME).read_bytes()


@cache
def _empty_pit():
    with TemporaryDirectory() as folder:
        init_pit(PitAddress.parse(f"sqlite:///{folder}/pit.sqlite"))
        return Path(folder, "pit.sqlite").read_bytes()
