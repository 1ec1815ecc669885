"""Stores this version's files in a folder of their own: `python -m tests.released.make`, at each release.

A released folder is never made again. It stands for the files that users have.
"""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from dealer_assist import __version__
from dealer_assist.game.cards import DECK
from dealer_assist.pit.pit import open_pit
from dealer_assist.table.api.commands import Resume
from dealer_assist.table.api.lines import line
from dealer_assist.table.storage import backup
from drivers.camera.calibration import Calibration, save_calibration
from hardware_sim.video.overhead import calibration
from tests.drivers.camera import apart
from tests.new_files import new_sqlite_pit
from tests.pit import Shipping, login, postgres_pit, sqlite_pit
from tests.postgres import _program, running_postgres
from tests.released import audit, cameras, shift
from tests.released.stored import COMMANDS, HERE, LOGINS, Kept, output, settings
from tests.released.surface import surface
from tests.ui.cli.in_process import dealer_assist

KEPT = ("table.toml", "barcodes.csv", "backup.sqlite", "pit.*sql", "pit.sqlite", "surface.txt", "expected/*")
KEPT += ("audited.*sql", "audited.sqlite", "cw-07/journal.sqlite", "cw-07/*.json")


def main():
    if (release := HERE / __version__).exists():
        sys.exit(f"{release} is already there. Give this release a version of its own.")
    with TemporaryDirectory() as scratch, running_postgres(fsync="off") as server:
        write_by_hand(folder := Path(scratch))
        # So short a journal would have no snapshot or balance.
        with patch.multiple("dealer_assist.table.storage.record", SNAPSHOT_EVERY=100, BALANCE_EVERY=100):
            owner = postgres_pit(server)
            work_the_shift(folder, owner)
        (folder / "pit.postgresql.sql").write_text(dumped(owner), encoding="utf-8")
        close_a_day(folder, postgres_pit(server))
        with apart.camera_process() as process:
            process.submit(cameras.set_up, folder / "table.toml").result()
        expect(
            folder, "outputs", {each: output(each, "--config", folder / "table.toml") for each in COMMANDS}
        )
        (folder / "surface.txt").write_text("".join(f"{name}\n" for name in sorted(surface())))
        assert not list(folder.rglob("*-wal")), "A database is still open."
        for path in (path for pattern in KEPT for path in folder.glob(pattern)):
            assert scratch.encode() not in path.read_bytes(), f"{path} names this computer's folders."
            (copy := release / path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def write_by_hand(folder):
    shutil.copy(HERE / "table.toml", folder)
    rows = [f"K{number:03};{card}" for number, card in enumerate(DECK, 1)]
    (folder / "barcodes.csv").write_text("\r\n".join(["code;card", *rows, "K000;cover", ""]), "utf-8-sig")


def work_the_shift(folder, owner):
    table = Kept(folder, datetime(2025, 3, 1, 17, tzinfo=UTC))
    written = tomllib.loads(table.config.path.read_text(encoding="utf-8"))
    assert keys_of(written) == keys_of(settings(table.config)), "Add every new setting to table.toml."
    as_table, as_supervisor, as_surveillance = (
        login(owner, name, role, "CW-07" if role == "table" else None) for name, role in LOGINS.items()
    )
    login(owner, "released_leaver", "supervisor")
    dealer_assist("pit", "revoke", "released_leaver", "--pit", owner)
    in_a_file = sqlite_pit(folder)

    def ship():
        # Twice round, since the table's answer to one pit's request is news to the other.
        for url in (as_table, in_a_file) * 2:
            with Shipping(table, url) as shipping:
                shipping.ship()

    shift.open_up(table)
    expect(folder, "backup", backup.back_up(table.config, folder / "backup.sqlite")._asdict())
    shift.correct_rounds(table)
    shift.lose_the_computer(table, folder / "backup.sqlite", as_table, ship)
    shift.keep_house(table)
    ship()
    for supervisor, surveillance in ((as_supervisor, as_surveillance), (in_a_file, in_a_file)):
        with open_pit(supervisor, "released_supervisor") as pit:
            pit.send("CW-07", Resume(), round=None)
            pit.acknowledge("an alert")
        with open_pit(surveillance, "released_eye") as pit:
            expect(folder, "first_shoe", pit.hidden_cards("CW-07", 1, "a dispute"))
    ship()
    shift.close_and_open_again(table)
    table.restart()
    ship()
    expect(folder, "view", line("view", table.view))
    expect(folder, "head", table.table.record.journal.head._asdict())
    expect(folder, "settings", settings(table.config))
    table.stop()
    save_calibration(Calibration(**calibration(table.config.table.seats)), table.config.data)


def keys_of(sections):
    return {name: set(keys[0] if isinstance(keys, list) else keys) for name, keys in sections.items()}


def close_a_day(folder, on_postgresql):
    new_sqlite_pit(folder / "audited.sqlite")
    pits = {"sqlite": f"sqlite:///{folder / 'audited.sqlite'}", "postgresql": on_postgresql}
    for kind, url in pits.items():
        audit.close_a_day(folder / kind, url)
    (folder / "audited.postgresql.sql").write_text(dumped(on_postgresql), encoding="utf-8")
    said = {each: {kind: output(each, "--pit", url) for kind, url in pits.items()} for each in audit.REPORTS}
    expect(folder, "audit", said)


def dumped(url):
    """Plain SQL, with none of the lines that only psql understands."""
    options = ["--inserts", "--no-owner", "--no-toast-compression"]
    dump = subprocess.check_output([_program("pg_dump"), *options, url], encoding="utf-8")
    return re.sub(r"(?m)^(\\.*|--.*)?\n", "", dump)


def expect(folder, name, value):
    (folder / "expected").mkdir(exist_ok=True)
    text = json.dumps(value, indent=1, ensure_ascii=False)
    (folder / "expected" / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
