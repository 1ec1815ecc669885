"""A release's folder of stored files, and what the commands make of one."""

import csv
import json
from contextlib import ExitStack
from io import StringIO
from pathlib import Path

from dealer_assist.config import load_config
from tests.pit import PASSWORD
from tests.staged import Staged
from tests.ui.cli.in_process import dealer_assist

HERE = Path(__file__).parent
RELEASES = sorted(path for path in HERE.glob("[0-9]*") if path.is_dir())
DAY = "2025-03-01"
LOGINS = {"released_table": "table", "released_supervisor": "supervisor", "released_eye": "surveillance"}

_PROSE = ("assumptions", "detail")
_REPORTS = [f"report {by} --day {DAY}" for by in ("day", "shift", "dealer", "player", "batches")]
_REPORTS += [f"report {by} --day {DAY}" for by in ("cash", "exceptions")]
_REPORTS += ["report slip opener", "report slip fill", "report slip marker"]
COMMANDS = ["export rounds", "odds --json --compare"]
COMMANDS += [f"{report} --format {form}" for report in _REPORTS for form in ("json", "csv")]


class Kept(Staged):
    """A staged table on a table.toml that is already there."""

    def __init__(self, folder, now):
        self.folder, self.now, self.config = folder, now, load_config(folder / "table.toml")
        self.said, self.settled, self.cycle = [], {}, 0
        self._running = ExitStack()
        self.restart()


def output(command, *options):
    """As a list of JSON lines, or of CSV rows."""
    text = dealer_assist(*command.split(), *options).stdout
    return list(csv.DictReader(StringIO(text)) if "csv" in command else map(json.loads, text.splitlines()))


def settings(config):
    sections = ("table", "shoe", "shuffler", "pit", "camera", "house", "sound")
    dumped = {name: getattr(config, name).model_dump(mode="json") for name in sections}
    # The rules take these two from [house].
    dumped["rules"] = config.rules.model_dump(mode="json", exclude={"currency", "chips"})
    return dumped | {"chip_cameras": [each.model_dump(mode="json") for each in config.chip_cameras]}


def loaded_into(server, dump):
    """Gives the name of a new database that holds it."""
    name = server.new_name()
    with server.connect("postgres", "owner") as owner:
        owner.execute(f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
        for login in LOGINS.keys() - {role for (role,) in owner.execute("SELECT rolname FROM pg_roles")}:
            owner.execute(f"CREATE ROLE {login} LOGIN PASSWORD '{PASSWORD}'")
    with server.connect(name, "owner") as owner:
        owner.execute(dump.read_text(encoding="utf-8"))
    return name


def expected(release, name):
    return json.loads((release / "expected" / f"{name}.json").read_text(encoding="utf-8"))


def as_released(now, then):
    """`now`, without what may differ from `then`: fields added since, and the wording of sentences."""
    if isinstance(now, dict) and isinstance(then, dict):
        kept = now.keys() & then.keys()
        return {key: then[key] if key in _PROSE else as_released(now[key], then[key]) for key in kept}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_released, now, then))
    return now
