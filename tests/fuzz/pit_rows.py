"""Targets for what the pit reads from its database, and for the packet that it gives out."""

import json
from contextlib import closing, redirect_stdout, suppress
from dataclasses import replace
from functools import cache
from hashlib import sha256
from io import StringIO

from dealer_assist.game.money import Money
from dealer_assist.journal.database import reading
from dealer_assist.pit import kept_days, schema
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.setup import init_pit
from dealer_assist.pit.shipping.shipper import Shipper
from dealer_assist.pit.shipping.table_side import Reporter
from dealer_assist.pit.signing import signed_between
from dealer_assist.pit.status import beat_json, today_at
from dealer_assist.reports.chip_incidents import ChipIncident
from dealer_assist.reports.sheets import stored
from dealer_assist.reports.summaries import altered, outdated, summarise
from dealer_assist.settings.house import US_LOGGING_LEVEL
from dealer_assist.table.storage.round_extract import public_text
from tests.fuzz.target import saved, scratch, target, unless_refused
from tests.staged import FLOOR, Staged
from ui.pit.books import check_packet

TABLE = "CW-01"


@cache
def _table():
    """It has dealt one round to a rated player, and closed."""
    (folder := scratch() / "shipped").mkdir()
    staged = Staged(folder).start(seat1=25)
    staged.do("rate_player", seats=[1], player="7001234")
    staged.do("deal")
    staged.draw("9H 2C")
    staged.wait(minutes=1)
    staged.do("close_table", chips={"100": 7}, approver=FLOOR)
    staged.status = Reporter(staged.table).status(staged.now)
    staged.rows = {row.seq: row for row in staged.table.record.journal.rows()}
    staged.stop()
    return staged


@cache
def _pit():
    staged, address = _table(), PitAddress.parse("sqlite:///pit.sqlite", _table().folder)
    init_pit(address)
    database = PitDatabase(address, patience=None)
    with reading(staged.config.data) as journal, closing(Shipper(database, journal)) as shipper:
        while shipper.ship(staged.status, staged.now).more:
            pass
    pit = Pit(database)
    _run(pit, schema.signed_days.insert().values(day=str(_day()), figures="[]", who="ann", at=staged.now))
    with database.transaction() as connection:
        triggers = connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        for (trigger,) in triggers.all():
            connection.exec_driver_sql(f"DROP TRIGGER {trigger}")
    return pit


def _day():
    return _table().status.day


def _run(pit, statement):
    with pit.database.transaction() as connection:
        result = connection.execute(statement)
        return result.all() if result.returns_rows else None


def _overwrite(table, **cells):
    _run(_pit(), table.update().values({name: data.decode(errors="replace") for name, data in cells.items()}))


@cache
def _heartbeats():
    [row] = _run(_pit(), schema.beats.select())
    beat, now = beat_json().validate_json(row.status), _table().now
    incident = ChipIncident(now, 1, 1, "mispay", "paid", Money(20_00), Money(25_00), 1)
    status = replace(beat.status, not_on_roster=("Ann (7)",))
    return [beat_json().dump_json(replace(beat, status=status, chip_incidents=(incident,)))]


@target(_heartbeats, longest=16_384)
def heartbeat(data):
    """A table has a tile that can be shown, or else an alert that its status cannot be read."""
    _overwrite(schema.beats, status=data)
    with closing(_pit().watch()) as watcher:
        floor = watcher.look()
    statuses = _pit().statuses()
    assert floor.tiles.keys() == statuses.keys()
    assert bool(floor.tiles) != any(alert.code == "status_unreadable" for alert in floor.alerts)
    assert all(alert.since.tzinfo for alert in floor.alerts)
    for tile in floor.tiles.values():
        assert tile.status.view.house.notation.priced(tile.totals.win)
        assert today_at([tile.status]) >= tile.status.day


@cache
def _summary():
    return summarise(_pit().books(TABLE), _day(), US_LOGGING_LEVEL)


@cache
def _kept_days():
    kept_days.read_and_keep(_pit(), _pit().books(TABLE), _day(), US_LOGGING_LEVEL)
    _run(_pit(), schema.summaries.delete().where(schema.summaries.c.report != "day"))
    [row] = _run(_pit(), schema.summaries.select())
    return [f"{row.basis}\n{row.sheets}".encode()]


@target(_kept_days, longest=16_384)
def kept_day(data):
    """It is only a cache, so it is what the entries add up to, or it is not used."""
    is_whole = data in _kept_days()
    basis, _, sheets = data.partition(b"\n")
    _overwrite(schema.summaries, basis=basis, sheets=sheets)
    kept = kept_days._kept(_pit(), TABLE, [_day()], ["day"])
    assert kept or not is_whole
    if kept and not outdated(_pit().books(TABLE), {_day(): kept[_day()].basis}):
        assert stored(kept[_day()].sheets["day"]) == stored(_summary().sheets["day"])


@target(lambda: [stored([(TABLE, _summary().basis, {"day": _summary().sheets["day"]})]).encode()], 16_384)
def signed_day(data):
    """What was signed is refused, or can be set against the books, which tell if a hash differs."""
    _overwrite(schema.signed_days, figures=data)
    for signed in (unless_refused(signed_between, _pit(), _day(), _day()) or {}).values():
        for summary in signed.tables.values():
            if not altered(_pit().books(TABLE), {_day(): summary.basis}):
                assert all(_table().rows[seq].hash == digits for seq, digits in summary.basis.heads.values())


def _packets():
    whole = _pit().round(TABLE, 1).evidence
    return [whole, whole.replace(b"2030-03-01T", b"2030-03-02T", 1)]


@target(_packets, longest=16_384)
def packet(data):
    """If the table has the hashes that the check prints, every entry that it vouches for is the table's."""
    _check_packet(data)
    # Random changes never keep a hash right, but a forger would.
    if forged := _hashed_again(data):
        _check_packet(forged)


def _hashed_again(data):
    head = check_packet.ZEROS
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        lines = [json.loads(line) for line in data.splitlines()]
        for line in lines:
            if "entry" in line:
                line["hash"] = sha256((head + line["entry"]).encode()).hexdigest()
            head = line["hash"]
        return "\n".join(map(json.dumps, lines)).encode()


def _check_packet(data):
    saved(check_packet.JOURNAL, data)
    with redirect_stdout(StringIO()):
        if verdict := check_packet.main(scratch()):
            assert verdict.startswith("ALTERED")
            return
    found, rows = check_packet.check(data), _table().rows
    if all(seq in rows and rows[seq].hash == digits for seq, digits in found.hashes.items()):
        for entry in found.entries:
            assert entry in found.unchecked or entry == json.loads(public_text(rows[entry["seq"]]))
