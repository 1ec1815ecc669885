"""Targets for what goes into a table's record, and what is read back from it."""

import json
import shutil
import sqlite3
from contextlib import closing, redirect_stdout, suppress
from dataclasses import replace
from functools import cache
from io import StringIO
from pathlib import PureWindowsPath

from dealer_assist.journal.database import FILE_NAME, reading_file
from dealer_assist.journal.entries import BEFORE_THE_FIRST, Row, row_after
from dealer_assist.journal.journal import Journal
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.index import facts_in, index_rows
from dealer_assist.pit.requests import command_in
from dealer_assist.pit.status import from_pit_json
from dealer_assist.table.api.commands import parse_command
from dealer_assist.table.api.inputs import PitRequest, Request, Tick
from dealer_assist.table.api.lines import answer_to, lines_of
from dealer_assist.table.storage.backup import back_up, files_in
from dealer_assist.table.storage.record import Record, read_record
from dealer_assist.table.storage.upgrades import read_event
from dealer_assist.table.storage.verify import verify
from dealer_assist.table.table import open_table
from tests.fuzz import seeds
from tests.fuzz.target import saved, scratch, target, unless_refused
from tests.staged import replayed_whole
from ui.cli.restore import _put_back

_STORED_AS = {"text": "CAST(? AS TEXT)", "blob": "?", "number": "CAST(? AS NUMERIC)"}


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
        value = _STORED_AS.get(kind, "? + NULL")
        file.execute(f"UPDATE {table} SET {column} = {value} WHERE rowid = ?", (words[4], row))
    with suppress(Mistake), read_record(folder) as record:
        # A chain cannot show that its own end is gone.
        if record.journal.head.seq < staged.table.record.journal.head.seq:
            return
        assert unless_refused(record.state) in (None, staged.table.state)
        assert unless_refused(verify, record) in (None, staged.table.record.journal.head)


@cache
def whole_backup():
    back_up(seeds.open_table().config, path := scratch() / "whole.backup")
    return path.read_bytes()


def _places_in_the_backup():
    """Its header, and the start and the end of each page, which is where SQLite writes."""
    places = [16, 28, 56, *(page + at for page in range(0, len(whole_backup()), 4_096) for at in (3, 4_080))]
    return [place.to_bytes(3) + b"\x01" for place in places]


@target(_places_in_the_backup, longest=24, has_values=False)
def damaged_backup(data):
    """Three bytes say where, and the rest are written there. That is found, or changes no entry."""
    staged, damaged = seeds.open_table(), bytearray(whole_backup())
    place = int.from_bytes(data[:3]) % len(damaged)
    damaged[place : place + len(data[3:])] = data[3:]
    unless_refused(files_in, path := saved("damaged.backup", damaged))
    with suppress(Mistake), reading_file(path) as database:
        # A chain cannot show that its own end is gone.
        if (head := verify(record := Record(Journal(database)))).seq >= staged.table.record.journal.head.seq:
            assert (head, record.state()) == (staged.table.record.journal.head, staged.table.state)


@target(lambda: [b"text blob maps/ours.csv", rb"text text ..\x", b"blob number C:x"], longest=300)
def carried_file(data):
    """A backup's file is stored as `type type name` says. A restore writes it only inside the folder."""
    if len(words := data.split(b" ", 2)) < 3:
        return
    name, content = (_STORED_AS.get(word.decode(errors="replace"), "?") for word in words[:2])
    path, folder = saved("carrying.backup", whole_backup()), scratch() / "restored"
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("PRAGMA synchronous=OFF")
        file.execute(f"UPDATE carried_files SET name = {name}, content = {content}", (words[2], b"7"))
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in (unless_refused(files_in, path) or {}).items():
        assert not PureWindowsPath(name).anchor
        assert ".." not in PureWindowsPath(name).parts
        with redirect_stdout(StringIO()):
            if unless_refused(_put_back, folder / name, content):
                assert (folder / name).read_bytes() == b"7"
