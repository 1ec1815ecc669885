"""A busy day's report from a journal of a million entries, beside the same day in a journal of its own."""

import json
import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from dealer_assist.game.cards import DECK
from dealer_assist.journal.database import FILE_NAME, writing
from dealer_assist.journal.entries import BEFORE_THE_FIRST, chain
from tests.staged import Staged, write_config

ENTRIES = 1_000_000
ROUNDS_A_RUN, RUNS_A_SHIFT, SHIFTS = 112, 6, 3
LAST_DAY = datetime(2030, 6, 1, 11, tzinfo=UTC)
RUNS = 3
AIM_SECONDS, MOST_SLOWDOWN = 2, 1.5


def really_dealt(folder):
    """The entries that set a table up, and those of a run of rounds at seven rated seats."""
    table, chance = Staged(folder, rules={"preset": "tie-eleven"}), Random(1)
    table.start(**{f"seat{seat}": (25, 5 * (seat % 2)) for seat in range(1, 8)})
    set_up = table.table.record.journal.head.seq
    for seat in range(1, 8):
        table.do("rate_player", seats=[seat], player=f"P{seat}")
        table.do("buy_in", seat=seat, amount=100)
    for _ in range(ROUNDS_A_RUN):
        table.do("deal")
        while table.view.phase != "betting":
            table.do("all_to_war") if table.view.phase == "decision" else table.draw(chance.choice(DECK))
    entries = [json.loads(row.body) for row in table.table.record.journal.rows()]
    table.stop()
    return [entry for entry in entries[:set_up] if entry["kind"] != "table_opened"], entries[set_up:]


def days_of(run, days):
    """That run again and again under new numbers, with the tray counted three times a day."""
    rounds, pause = 0, timedelta(days=1) / (SHIFTS * RUNS_A_SHIFT * ROUNDS_A_RUN + 1)
    count = run[0] | {"data": {"chips": {"100": 200}, "dealer": "practice"}}
    for start in (LAST_DAY - timedelta(days=ago) for ago in reversed(range(days))):
        day, now = start.date().isoformat(), start
        for turn in range(SHIFTS * RUNS_A_SHIFT):
            if not turn % RUNS_A_SHIFT:
                yield count | {
                    "kind": "tray_counted" if rounds else "table_opened",
                    "day": day,
                    "at": f"{now}",
                }
            for entry in run:
                if entry["kind"] == "round_opened":
                    rounds, now = rounds + 1, now + pause
                at, data = now.isoformat(), entry["data"]
                if "record" in data:
                    data = data | {"record": data["record"] | {"number": rounds, "day": day, "opened_at": at}}
                yield entry | {"at": at, "day": day, "round": entry["round"] and rounds, "data": data}
    yield count | {"kind": "table_closed", "day": day, "at": f"{now}"}


def write_journal(folder, set_up, later):
    def rows():
        last = BEFORE_THE_FIRST.hash
        for seq, entry in enumerate((each for some in (set_up, later) for each in some), 1):
            body = json.dumps(entry | {"seq": seq}, separators=(",", ":"))
            last = chain(last, body)
            yield seq, entry["day"], entry["round"], entry["kind"], body, last

    with writing(folder / "data", durable=False):
        config = write_config(folder)
    with closing(sqlite3.connect(folder / "data" / FILE_NAME)) as database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        written = database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", rows()).rowcount
        database.commit()
        database.execute("PRAGMA journal_mode=WAL")
    return config, written


def timed(config, day):
    """The whole command, Python's start included: seconds on the clock and of processor, and its report."""

    def processor():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    command = [Path(sys.executable).with_name("dealer-assist"), "report", "day", "--format", "json"]
    started, used = time.perf_counter(), processor()
    output = subprocess.check_output([*command, "--config", config, "--day", day])
    return time.perf_counter() - started, processor() - used, json.loads(output)


def test_a_days_report_takes_little_longer_in_a_journal_of_a_million_entries():
    day = LAST_DAY.date().isoformat()
    with TemporaryDirectory() as scratch:
        set_up, run = really_dealt(Path(scratch))
        many = -(-ENTRIES // (len(run) * RUNS_A_SHIFT * SHIFTS))
        small, big = (
            write_journal(Path(scratch, f"{days}"), set_up, days_of(run, days)) for days in (1, many)
        )
        cases = {
            "a day with no rounds": (*small, "2029-01-01"),
            "the day alone": (*small, day),
            f"the day among {many}": (*big, day),
        }
        runs = [[timed(config, wanted) for config, _, wanted in cases.values()] for _ in range(RUNS)]

    print(f"\nreport day, best of {RUNS} (the aim is under {AIM_SECONDS} s)")
    best = []
    for (name, (_, entries, _)), tries in zip(cases.items(), zip(*runs, strict=True), strict=True):
        clock, processor = (min(each[which] for each in tries) for which in (0, 1))
        best.append(processor)
        print(f"  {name:22}{entries:>11,} entries {clock:6.2f} s, {processor:.2f} s of processor")
    _, alone, among = (report for _, _, report in runs[0])
    assert big[1] >= ENTRIES
    assert among["rounds"] == ROUNDS_A_RUN * RUNS_A_SHIFT * SHIFTS
    assert all(among[name] == alone[name] for name in ("win", "card_win", "theoretical_win", "drop"))
    assert best[2] / best[1] < MOST_SLOWDOWN
