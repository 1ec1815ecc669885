"""Targets for what goes into a table's record, and what is read back from it."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace

from dealer_assist.journal.database import FILE_NAME
from dealer_assist.journal.entries import BEFORE_THE_FIRST, Row, row_after
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.index import facts_in, index_rows
from dealer_assist.pit.requests import command_in
from dealer_assist.pit.status import from_pit_json
from dealer_assist.table.api.commands import parse_command
from dealer_assist.table.api.inputs import PitRequest, Request, Tick
from dealer_assist.table.api.lines import answer_to, lines_of
from dealer_assist.table.storage.record import read_record
from dealer_assist.table.storage.upgrades import read_event
from dealer_assist.table.storage.verify import verify
from dealer_assist.table.table import open_table
from tests.fuzz import seeds
from tests.fuzz.target import scratch, target, unless_refused
from tests.staged import replayed_whole


def _copy_of(staged):
    config = replace(staged.config, path=scratch() / "table.toml")
    shutil.rmtree(config.data, ignore_errors=True)
    shutil.copytree(staged.config.data, config.data)
    return config


@target(seeds.scripts)
def script(data):
    """Commands that parse are done or refused, in strict JSON, and the record replays to the same state."""
    commands = [each for line in data.splitlines() if (each := unless_refused(parse_command, line))]
    # Checking a PIN is slow by design, so every command comes approved.
    _play([Request(command, "floor", "hash") for command in commands])


@target(seeds.pit_requests)
def pit_request(data):
    """Whatever is in a request's row crosses from the shipper to the table, and is answered on the record."""
    request = PitRequest("1", "ann", command_in(data.decode(errors="replace")), seeds.open_table().now)
    [answer] = _play([from_pit_json().validate_json(from_pit_json().dump_json(request))])
    # The pit keeps a refusal as text, and PostgreSQL's text cannot hold this.
    assert "\0" not in answer.data.get("refusal", "")


def _play(inputs):
    """Returns the answers to the pit."""
    staged = seeds.open_table()
    with open_table(_copy_of(staged), staged.now, durable=False) as table:
        for given in (*inputs, Tick()):
            report = table.step(given, staged.now)
            json.dumps([*lines_of(report), answer_to(report)], allow_nan=False)
        assert replayed_whole(table.record) == table.state
        return table.record.journal.pick(["pit_request_answered"])


@target(seeds.entries)
def entry(data):
    """An entry that can be read is written again to the same effect, and the pit can index it."""
    row = Row(1, "", None, "", data.decode(errors="replace"), "")
    if not (read := unless_refused(row.entry)):
        return
    row = row._replace(kind=read.kind)
    if facts := unless_refused(facts_in, [row], [row.kind]):
        index_rows(facts, {})
    if event := unless_refused(read_event, read):
        again = row_after(BEFORE_THE_FIRST, replace(read, data=event.data())).entry()
        assert read_event(again).data() == event.data()


@target(seeds.damages)
def damaged_record(data):
    """One cell is overwritten, as `table column row type value` says. That is found, or changes nothing."""
    staged = seeds.played_table()
    if len(words := data.split(b" ", 4)) < 5 or tuple(words[:2]) not in seeds.cells():
        return
    table, column, row, kind = (word.decode(errors="replace") for word in words[:4])
    folder = _copy_of(staged).data
    with closing(sqlite3.connect(folder / FILE_NAME)) as file, suppress(sqlite3.IntegrityError), file:
        file.execute("PRAGMA synchronous=OFF")
        for (trigger,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            file.execute(f"DROP TRIGGER {trigger}")
        value = {"text": "CAST(? AS TEXT)", "blob": "?", "number": "CAST(? AS NUMERIC)"}.get(kind, "? + NULL")
        file.execute(f"UPDATE {table} SET {column} = {value} WHERE rowid = ?", (words[4], row))
    with suppress(Mistake), read_record(folder) as record:
        # A chain cannot show that its own end is gone.
        if record.journal.head.seq < staged.table.record.journal.head.seq:
            return
        assert unless_refused(record.state) in (None, staged.table.state)
        assert unless_refused(verify, record) in (None, staged.table.record.journal.head)
