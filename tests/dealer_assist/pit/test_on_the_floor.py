"""The real table's process, its shipper's, and a pit that fails under them."""

import os
import signal
from contextlib import closing
from pathlib import Path

import pytest

from dealer_assist.pit.database import PitError
from dealer_assist.pit.pit import open_pit
from dealer_assist.table.api.commands import AnswerDealer
from dealer_assist.table.storage.record import read_record
from tests.network import Link
from tests.pit import PASSWORD, give_pin, login, postgres_pit, put_on_roster, sqlite_pit, switch
from tests.process import Headless
from tests.waiting import is_alive, until


def seated(table):
    table.do("load_shoe")
    table.draw("QS")
    table.do("wager", seat=1, initial=25, tie=0)
    return table


def deal(table, rounds=3):
    for _ in range(rounds):
        [settled] = [line for line in table.draw("KS 2D") if line["type"] == "settled"]
        assert settled["seats"][0]["net"] == "25.00"


def is_copied(table, url):
    with read_record(table.config.parent / "data") as record, open_pit(url) as pit:
        copy = pit.copy("CW-01") if pit.tables() else None
        return copy and list(copy.rows()) == list(record.journal.rows())


def log_of(table):
    return (table.config.parent / "data" / "table.log").read_text()


def shipper_of(table):
    def children():
        lists = Path(f"/proc/{table.process.pid}/task").glob("*/children")
        return [int(pid) for file in lists for pid in file.read_text().split() if is_alive(int(pid))]

    return until(children)[0]


def test_the_database_killed_mid_shift(postgres, tmp_path):
    url = postgres_pit(postgres)
    with Headless(tmp_path, pit={"url": login(url, "cw01", table="CW-01")}) as table:
        deal(seated(table))
        until(lambda: is_copied(table, url))
        with open_pit(url) as pit, closing(pit.watch()) as watcher:
            watcher.wait(0)
            deal(table, 1)
            postgres.kill()
            try:
                deal(table)
                for fails in (lambda: [watcher.wait(0) for _ in range(3)], watcher.look):
                    with pytest.raises(PitError):
                        fails()
                until(lambda: "The table deals on" in log_of(table))
            finally:
                postgres.start()
            deal(table)
            until(lambda: is_copied(table, url))
            watcher.wait(0)
            assert watcher.look().tiles["CW-01"].totals.rounds == 10
        assert b"Tr0ub" not in Path(f"/proc/{shipper_of(table)}/cmdline").read_bytes()
        until(lambda: "reached again" in log_of(table))
    assert "Tr0ub" not in log_of(table)


def test_the_network_silently_dropped_mid_shift(postgres, tmp_path, monkeypatch):
    url = postgres_pit(postgres)
    login(url, "cw01", table="CW-01")
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    with Link(postgres.port) as link:
        far = postgres.url(url.rpartition("/")[2], "cw01", None, link.port)
        with Headless(tmp_path, pit={"url": far}) as table:
            deal(seated(table))
            until(lambda: is_copied(table, url))
            link.drop()
            deal(table)
            link.swallowed.wait()
            deal(table)
            assert not is_copied(table, url)
            link.up = True
            until(lambda: is_copied(table, url))
    assert "no answer in" in log_of(table)


def test_a_screen_whose_network_is_dropped_is_told_and_recovers(postgres):
    database = postgres_pit(postgres).rpartition("/")[2]
    with Link(postgres.port) as link, open_pit(postgres.url(database, port=link.port), patience=2) as pit:
        watcher = pit.watch()
        watcher.wait(0)
        link.drop()
        with pytest.raises(PitError, match="no answer"):
            watcher.wait(0.1)
        link.up = True
        assert watcher.look().tiles == {}


def test_an_approval_goes_from_the_dealer_to_the_pit_and_back(url, tmp_path):
    on_sqlite = url.startswith("sqlite")
    tables, supervisors = (
        (url, url) if on_sqlite else (login(url, "cw01", table="CW-01"), login(url, "ana", "supervisor"))
    )
    with Headless(tmp_path, pit={"url": tables}) as table, open_pit(supervisors, "ana") as pit:
        deal(seated(table), 1)
        table.do("ask_pit", command={"do": "correct_wager", "seat": 1, "initial": 50, "reason": "misread"})
        with closing(pit.watch()) as watcher:
            until(lambda: "pit_asked" in [alert.code for alert in watcher.look().alerts])
            view = watcher.look().tiles["CW-01"].status.view
        request = pit.send("CW-01", AnswerDealer(question=view.question.number, approve=True), round=1)
        assert table.until(lambda line: line["type"] == "settled")[-1]["seats"][0]["net"] == "50.00"
        until(lambda: pit.requests([request])[0].outcome == "done")
        [correction] = pit.copy("CW-01").pick(["round_corrected"], round=1)
        assert correction.data["approver"] == "pit:ana"


def test_the_shipper_may_hang_or_die_and_never_outlives_the_table(tmp_path):
    url = sqlite_pit(tmp_path)
    with Headless(tmp_path, pit={"url": "sqlite:///pit.sqlite"}) as table:
        deal(seated(table))
        until(lambda: is_copied(table, url))
        hung = shipper_of(table)
        os.kill(hung, signal.SIGSTOP)
        try:
            # Several pipes' worth of statuses.
            deal(table, 40)
        finally:
            os.kill(hung, signal.SIGKILL)
        until(lambda: is_copied(table, url))
        restarted = shipper_of(table)
        table.process.kill()
        until(lambda: not is_alive(restarted))


def test_a_table_that_is_closed_says_so_and_takes_its_last_entry_with_it(tmp_path):
    url = sqlite_pit(tmp_path)
    with Headless(tmp_path, pit={"url": url}) as table, open_pit(url) as pit:
        until(pit.tables)
        deal(seated(table))
        table.process.stdin.close()
        assert table.process.wait() == 0
        assert (is_copied(table, url), pit.watch().look().tiles["CW-01"].status.stopped) == (True, True)


@pytest.mark.parametrize(
    ("url", "cause"), [("pit-db:s3cret", "A pit URL is"), ("sqlite:///none", "pit init")]
)
def test_a_wrong_pit_is_logged_once_and_stops_nothing(tmp_path, url, cause):
    with Headless(tmp_path, pit={"url": url}) as table:
        until(lambda: cause in log_of(table))
        deal(seated(table))
        table.process.stdin.close()
        assert table.process.wait() == 0
    assert (log_of(table).count(cause), "s3cret" in log_of(table)) == (1, False)


def test_a_new_table_takes_the_roster_and_a_leaver_is_signed_out(postgres, tmp_path):
    url = postgres_pit(postgres)
    settings = {"table": {"practice": False}, "pit": {"url": login(url, "cw01", table="CW-01")}}
    with open_pit(url) as pit:
        put_on_roster(pit, ("7001", "Mia Chen", "manager"), ("7002", "Ann Lee", "dealer"))
        give_pin(pit, "7002", "550913")
        with Headless(tmp_path, **settings) as table:
            if not table.view["staff"]:
                table.until(lambda line: line.get("staff"))
            table.do("sign_in", badge="7002", pin="550913")
            switch(pit, "7002", enabled=False)
            table.until(lambda line: line["type"] == "view" and line["dealer"] is None)
