"""Supervision, on both databases."""

import time

import pytest

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.shipping.delivery import MOST_PENDING
from dealer_assist.table.api import commands
from tests.pit import as_owner
from tests.staged import FLOOR

PAUSE = commands.Pause(reason="card change")


@pytest.fixture
def ships(stage, shipping):
    ships = shipping(stage().start(seat1=25))
    ships.staged.draw("KS 2D")
    ships.ship()
    return ships


def outcome(pit, request):
    [sent] = pit.requests([request])
    return sent.refusal or sent.outcome


def test_a_request_is_handed_over_once_and_its_answer_comes_back(ships, shipping, pit, watcher):
    table, request = ships.staged, pit.send("CW-01", PAUSE, round=1)
    [handed] = ships.once().for_the_table
    assert (handed.sender, ships.once().for_the_table, outcome(pit, request)) == (pit.me.name, [], "waiting")
    # A shipper that starts before the table has answered hands it over again.
    for given in (handed, *shipping(table).once().for_the_table):
        table.signal(given)
    assert shipping(table).once().for_the_table == []
    assert (outcome(pit, request), len(table.entries("pit_request_answered"))) == ("done", 1)
    assert watcher.look().tiles["CW-01"].status.paused == "card change"


def test_each_kind_of_supervision(ships, pit):
    table = ships.staged
    table.do("ask_pit", command={"do": "correct_wager", "seat": 1, "initial": 50, "reason": "misread"})
    for command in (
        commands.AnswerDealer(question=1, approve=True),
        commands.SetLimits(minimum=10),
        PAUSE,
        commands.Resume(),
    ):
        pit.send("CW-01", command, round=1)
    ships.ship()
    assert [sent.outcome for sent in pit.requests()] == ["done"] * 4
    assert (table.nets(1), str(table.view.limits.minimum)) == ({1: "50.00"}, "10.00")


def test_a_late_request_is_refused_on_the_record(ships, pit):
    stale, slow = pit.send("CW-01", PAUSE, round=1), pit.send("CW-01", PAUSE, round=None, seconds=1)
    ships.staged.draw("KS 2D")
    while outcome(pit, slow) == "waiting":
        time.sleep(0.1)
    assert outcome(pit, slow) == "unanswered"
    ships.ship()
    assert ("moved on" in outcome(pit, stale), "expired" in outcome(pit, slow)) == (True, True)
    assert ships.staged.table.state.supervision.paused is None


def test_a_flood_reaches_the_table_a_few_at_a_time_and_in_order(ships, pit):
    sent = [pit.send("CW-01", PAUSE, round=None, seconds=600) for _ in range(MOST_PENDING + 5)]
    first = ships.once().for_the_table
    assert [request.id for request in first] == sent[:MOST_PENDING]
    for request in first:
        ships.staged.signal(request)
    ships.ship()
    assert [entry.data["request"] for entry in ships.staged.entries("pit_request_answered")] == sent


def test_a_request_goes_only_to_its_table(ships, stage, shipping, pit):
    other = shipping(stage(table={"id": "CW-02"}))
    other.ship()
    pit.send("CW-01", PAUSE, round=None)
    assert (len(other.once().for_the_table), len(ships.once().for_the_table)) == (0, 1)


def test_nonsense_in_the_database_is_refused_and_blocks_nothing(ships, pit):
    as_owner(
        pit, "INSERT INTO requests SELECT 'x', table_id, journal, '[', NULL, 600, 'me', at FROM journals"
    )
    request = pit.send("CW-01", PAUSE, round=None)
    ships.ship()
    assert ("JSON object" in outcome(pit, "x"), outcome(pit, request)) == (True, "done")


@pytest.mark.parametrize(
    ("table", "command", "seconds", "cause"),
    [
        ("CW-01", commands.AddStaff(badge="b", name="n", role="floor", pin="1234"), 60, "PIN"),
        ("CW-01", commands.Resume(approver=FLOOR), 60, "PIN"),
        ("CW-01", PAUSE, 0, "from 1 to"),
        ("CW-09", PAUSE, 60, "unknown table"),
    ],
)
def test_what_cannot_be_sent_is_not_stored(ships, pit, table, command, seconds, cause):
    with pytest.raises(Mistake, match=cause):
        pit.send(table, command, round=None, seconds=seconds)
    assert pit.requests() == []
