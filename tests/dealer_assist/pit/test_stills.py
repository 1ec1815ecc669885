from datetime import UTC, datetime, timedelta

import pytest

from dealer_assist.pit.pit import open_pit
from dealer_assist.table.api.commands import Pause
from dealer_assist.table.api.signals import FeltVerdict
from dealer_assist.table.storage.stills import Stills
from tests.pit import as_owner, login


@pytest.fixture
def disputed(stage):
    """A table whose first round has a still, kept at the time given for one day."""

    def make(kept_at):
        table = stage().start(seat1=10)
        table.draw("KH 5C")
        name = Stills(table.config.data, days=1).keep(b"\xff\xd8 a picture", 1, kept_at)
        table.signal(FeltVerdict(1, (), "The felt differs.", still=name))
        table.do("confirm_felt")
        table.draw("KH 5C")
        return table

    return make


def test_a_still_reaches_its_own_rounds_recall_once(disputed, shipping, url, pit):
    table, served = disputed(datetime.now(UTC) + timedelta(days=36_500)), url.startswith("postgres")
    as_table = login(url, "cw01", table="CW-01") if served else url
    for _restart in range(2):
        ships = shipping(table, as_table)
        ships.ship()
    assert not served or ships.database.engine.pool.checkedin() == 0
    with open_pit(login(url, "boss", "supervisor") if served else url) as boss:
        assert (boss.round("CW-01", 1).stills, boss.round("CW-01", 2).stills) == (
            (b"\xff\xd8 a picture",),
            (),
        )


def test_a_still_that_the_pit_refuses_holds_up_no_request_and_is_sent_later(disputed, shipping, pit):
    table = disputed(datetime.now(UTC) + timedelta(days=36_500))
    ships = shipping(table)
    as_owner(pit, "ALTER TABLE stills RENAME TO away")
    ships.ship()
    pit.send("CW-01", Pause(reason="count"), round=None)
    table.wait(minutes=2)
    ships.ship()
    assert [sent.outcome for sent in pit.requests()] == ["done"]
    as_owner(pit, "ALTER TABLE away RENAME TO stills")
    ships.ship()
    assert pit.round("CW-01", 1).stills == ()
    table.wait(minutes=2)
    ships.ship()
    assert len(pit.round("CW-01", 1).stills) == 1


def test_an_expired_still_is_not_shown_and_the_next_shipper_deletes_it(disputed, shipping, url, pit):
    table = disputed(datetime.now(UTC) - timedelta(days=2))
    as_table = login(url, "cw01", table="CW-01") if url.startswith("postgres") else url
    table.now = datetime.now(UTC) - timedelta(days=2)
    shipping(table, as_table).ship()
    assert (as_owner(pit, "SELECT count(*) FROM stills"), pit.round("CW-01", 1).stills) == ([(1,)], ())
    table.now = datetime.now(UTC)
    shipping(table, as_table).ship()
    assert as_owner(pit, "SELECT count(*) FROM stills") == [(0,)]
