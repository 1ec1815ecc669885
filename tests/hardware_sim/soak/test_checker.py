"""A checker that cannot fail proves nothing, so each kind of bug is planted and has to be caught."""

import json
import logging
from dataclasses import replace
from datetime import UTC, datetime
from functools import reduce
from operator import mod

import pytest

from dealer_assist.game import chips, payouts
from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.game.presets import house_rules
from dealer_assist.mistakes import Mistake
from dealer_assist.pit import pit
from dealer_assist.pit.shipping import shipper
from dealer_assist.pit.shipping.source import JournalSource
from dealer_assist.reports.books import Books
from dealer_assist.reports.day import Day
from dealer_assist.reports.markers import MarkerActivity
from dealer_assist.reports.play import PlayTotals
from dealer_assist.reports.sheets import Sheet
from dealer_assist.table.corrections import floor, plan
from dealer_assist.table.handlers import chips_seen, corrections, dealing, flow, mispays, roster, setup
from dealer_assist.table.model import calls as ledger
from dealer_assist.table.model import play_events as play
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.markers import MarkerIssued
from dealer_assist.table.model.players import BuyInTaken
from dealer_assist.table.model.round import Draw
from dealer_assist.table.model.state import State
from dealer_assist.table.model.supervision import Supervision
from dealer_assist.table.storage import restore
from dealer_assist.table.storage.record import Record
from hardware_sim.equipment.rig import Rig
from hardware_sim.equipment.shoe import SimulatedShoe
from hardware_sim.faults import Fault
from hardware_sim.soak import bench, sensor, supervisor
from hardware_sim.soak import run as soaking
from hardware_sim.soak.games import Game
from hardware_sim.soak.houses import odd_house
from hardware_sim.soak.run import SoakFailed, soak
from tests.staged import replayed_whole
from ui.cli import build

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
GAME = Game(house_rules("macau", burn_each_round=1), seats=4, late_change_limit=25)


@pytest.fixture
def caught(tmp_path):
    def run(message, rounds=8, trouble=0, game=GAME):
        with pytest.raises(SoakFailed, match=f"^Seed 1, after .*{message}"):
            soak(tmp_path, 1, rounds, game=game, trouble=trouble)

    return run


@pytest.fixture
def plant(monkeypatch):
    """Puts `bug(real, *arguments)` in place of a function."""

    def put(owner, name, bug):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, **named: bug(real, *given, **named))

    return put


@pytest.fixture
def misrecord(plant):
    """Changes each event of one kind as the table decides it."""

    def put(kind, change):
        plant(Change, "emit", lambda emit, at, e: emit(at, change(e, at) if isinstance(e, kind) else e))

    return put


@pytest.fixture
def tamper(plant):
    """Changes the table's lines of one type on their way out, knowing every card that was drawn."""
    drawn = []
    plant(SimulatedShoe, "draw", lambda draw, shoe: drawn.append(draw(shoe)) or drawn[-1])

    def put(kind, change):
        def changed(texts_of, report):
            lines = [json.loads(text) for text in texts_of(report)]
            for line in lines:
                if line["type"] == kind and line["round"]:
                    change(line, drawn)
            return [json.dumps(line).encode() for line in lines]

        plant(bench, "texts_of", changed)

    return put


@pytest.fixture
def only(monkeypatch):
    return lambda *faults: monkeypatch.setattr(Rig, "can_stage", lambda _, fault: fault in faults)


@pytest.fixture
def wrong_amounts(only):
    only(Fault.WRONG_AMOUNT)


def calls(view):
    return [call for hand in view["round"]["hands"] for call in hand["calls"]]


class TestTheJournalEqualsTheFelt:
    def test_a_surrender_that_gives_a_cent_too_few_back(self, plant, caught):
        plant(payouts, "surrender_refund", lambda refund, *given: refund(*given) - Money(1))
        caught("the felt says", rounds=120)

    def test_a_round_missing_from_the_record(self, plant, caught):
        plant(
            Books, "last_settlements", lambda last, books: (each for each in last(books) if each.round != 2)
        )
        caught("The journal has round \\(3, .* the felt says \\(2, ")


class TestChipsAreConserved:
    def test_a_right_net_with_a_wrong_call(self, tamper, caught):
        tamper("view", lambda view, _: [call.update(action="push") for call in calls(view)[:1]])
        caught("the calls left seat")

    def test_chips_that_do_not_make_the_payment(self, tamper, caught):
        tamper("view", lambda view, _: [call.update(chips={"0.25": 1}) for call in calls(view)])
        caught("do not make")

    def test_a_correction_that_calls_no_difference(self, tamper, caught, wrong_amounts):
        for kind in ("view", "preview"):
            tamper(kind, lambda line, _: [hand.update(difference="0.00") for hand in line["round"]["hands"]])
        caught("the calls left seat", rounds=30, trouble=1)

    def test_a_buy_in_booked_a_cent_short(self, misrecord, caught):
        misrecord(BuyInTaken, lambda cash, _: replace(cash, amount=cash.amount - Money(1)))
        caught("the books put the tray")


class TestTheHousesMoney:
    AWKWARD = replace(GAME, house=odd_house("KRW", "ko_KR", (1, 3, 4, 30, 40, 300), unit=1_000_00))

    @pytest.fixture
    def often_new(self, monkeypatch):
        monkeypatch.setattr(soaking, "LONGEST_SHIFT", 3)
        monkeypatch.setattr(soaking, "_NEW_CHIPS", 1)

    def test_chips_taken_largest_first(self, plant, caught):
        def largest_first(_, values, amount):
            return tuple(reduce(mod, values[:place], amount) // value for place, value in enumerate(values))

        plant(chips, "fewest", largest_first)
        caught("are not the fewest", game=self.AWKWARD)

    def test_a_chip_that_the_house_does_not_have(self, tamper, caught):
        tamper("view", lambda view, _: [call.update(chips={call["amount"]: 1}) for call in calls(view)])
        caught("are not all the house's", game=self.AWKWARD)

    def test_new_chips_at_an_open_table(self, plant, caught, often_new):
        plant(setup, "_may_adopt", lambda _, state, rules: rules != state.rules)
        caught("The table's money is", game=None)

    def test_two_currencies_added(self, monkeypatch, caught, often_new):
        monkeypatch.setattr(Day, "currency", "USD")
        monkeypatch.setattr(Sheet, "currency", "USD")
        caught("the books (have|put the tray) ", rounds=5, game=None)

    def test_wagers_for_the_dealer_taken_for_tokes(self, monkeypatch, caught):
        monkeypatch.setattr(PlayTotals, "tokes", property(lambda play: play.for_dealer, lambda *_: None))
        caught("cents as tokes", game=replace(GAME, seats=9))


class TestMarkers:
    @pytest.fixture(autouse=True)
    def _often(self, monkeypatch):
        monkeypatch.setattr(soaking, "_MARKERS", 1)

    def test_a_repayment_left_out_of_the_win(self, monkeypatch, caught):
        monkeypatch.setattr(MarkerActivity, "repaid", ZERO)
        caught("the books put the tray", rounds=12)

    def test_a_void_marker_counted(self, monkeypatch, caught):
        every = property(lambda business: total(marker.amount for marker in business.markers))
        monkeypatch.setattr(MarkerActivity, "issued", every)
        caught("the books put the tray", rounds=12)

    def test_a_gap_in_the_numbers(self, misrecord, caught):
        misrecord(MarkerIssued, lambda issued, _: replace(issued, number=issued.number + 1))
        caught("The table lists the marker \\(2, ")


class TestABugInTheLedger:
    def test_a_carried_amount_put_right_makes_a_difference(self, plant, caught, only):
        only(Fault.STALE_AMOUNT)
        plant(
            ledger.Account, "restated", lambda _, account, rules, corrected: replace(account, round=corrected)
        )
        caught("the calls left seat", rounds=60, trouble=1)

    def test_a_dealer_who_waited_is_taken_to_have_paid(self, plant, caught, only):
        only(Fault.MISREAD_CARD, Fault.WRONG_AMOUNT)
        plant(
            ledger.Account,
            "corrected",
            lambda corrected, account, _, *rest: corrected(account, "screen", *rest),
        )
        caught("the calls left seat", rounds=30, trouble=1)

    def test_calls_stay_beside_the_next_deal(self, plant, caught):
        plant(ledger.Account, "presumed", lambda _, account: account)
        caught("is on the screen beside the cards of round 2")


class TestABugInThePlan:
    def test_every_correction_is_taken_for_a_carried_amount_put_right(self, plant, caught, wrong_amounts):
        plant(plan, "_only_puts_guesses_right", lambda *_: True)
        caught("the calls left seat", rounds=30, trouble=1)

    def test_a_commit_that_differs_from_its_preview(self, plant, caught, wrong_amounts):
        plant(corrections, "commit", lambda commit, change, made: commit(change, replace(made, paid="felt")))
        caught("The preview of .* showed the calls as", trouble=1)


class TestABugInTheFloorsRule:
    @pytest.fixture(autouse=True)
    def late_changes(self, only):
        only(Fault.LATE_CHANGE)

    def test_no_change_of_an_amount_needs_the_floor(self, plant, caught):
        plant(floor, "_of_money", lambda *_: ())
        caught("The dealer alone gained seat", rounds=40, trouble=1)

    def test_small_steps_are_not_added_up(self, plant, caught):
        def afresh(seen_by, before, after):
            seen = replace(before.round.seen, wagers={}, war_ties={})
            return seen_by(replace(before, round=replace(before.round, seen=seen)), after)

        plant(plan, "seen_by", afresh)
        caught("The dealer alone gained seat", rounds=80, trouble=1)

    def test_a_tie_wager_after_the_war_cards_is_not_counted(self, plant, caught, only):
        only(Fault.LATE_WAR_TIE)
        plant(plan, "seen_by", lambda seen_by, *felts: replace(seen_by(*felts), war_ties={}))
        game = Game(house_rules("pennsylvania", war_burn=0, enforce_regulation=False), late_change_limit=25)
        caught("The dealer alone gained seat", rounds=150, trouble=1, game=game)


class TestNoHiddenCardAppears:
    def test_a_burn_named_in_a_line(self, tamper, caught):
        tamper("view", lambda view, drawn: view.update(dealer=f"Burned the {drawn[0].card}."))
        caught("is named in a view line")

    def test_a_burn_shown_whose_value_is_also_face_up(self, tamper, caught):
        def show_burn(view, _):
            for card in view["round"]["draws"]:
                if card["place"]["kind"] == "burn" and view["round"]["dealer"]:
                    card["card"] = view["round"]["dealer"][0]["card"]

        tamper("view", show_burn)
        caught("held or burned, and its value is shown")

    def test_a_preview_that_turns_a_card_over(self, tamper, caught, wrong_amounts):
        def turn_over(preview, _):
            burn, *_, up = preview["round"]["draws"]
            burn.update(up | {"draw": burn["draw"]})

        tamper("preview", turn_over)
        caught("A preview of correct_wager turned over", trouble=1)

    def test_a_burn_in_the_journal(self, misrecord, caught):
        misrecord(
            play.CardPlaced, lambda placed, change: replace(placed, card=change.secret(placed.draw).card)
        )
        caught("is named in a journal entry")

    def test_a_burn_in_the_journal_whose_value_is_also_face_up(self, misrecord, caught):
        def leak(settled, _):
            *draws, last = settled.record.draws
            draws = [draw if draw.face_up else replace(draw, read_as=last.card) for draw in draws]
            return replace(settled, record=replace(settled.record, draws=(*draws, last)))

        misrecord(play.RoundSettled, leak)
        caught("which was face down")

    def test_a_burns_salt_in_the_journal(self, misrecord, caught):
        misrecord(play.CardPlaced, lambda placed, at: replace(placed, salt=at.secret(placed.draw).salt))
        caught("which was face down")

    def test_a_burn_in_the_log(self, plant, caught):
        def logged(hold, change, card, source):
            logging.getLogger(flow.__name__).warning("Drew %s", card)
            return hold(change, card, source)

        plant(dealing, "hold", logged)
        caught("is named in the log")

    def test_a_card_in_the_snapshot_alone(self, plant, caught):
        def leak(keep, record, state):
            card = record.secret(1).card
            keep(record, replace(state, play=replace(state.play, burned=(Draw(1, NOON, "shoe", card=card),))))

        plant(Record, "snapshot_if_due", leak)
        plant(Record, "state", lambda _, record: replayed_whole(record))
        caught("The snapshot has the value of draw 1", rounds=150)

    def test_a_shoe_whose_cards_reach_the_pit_while_it_is_in_play(self, plant, caught):
        plant(JournalSource, "freed", lambda _, source, facts: [(1, n, "AS", "") for n in range(1, 5000)])
        caught("which is still in play", rounds=300)


class TestReplayGivesTheSameState:
    def test_a_change_of_state_that_no_event_records(self, plant, caught):
        def unrecorded(settle, change, round):
            settle(change, round)
            change.state = replace(change.state, session=State().session)

        plant(flow, "settle", unrecorded)
        caught("A full replay")

    def test_a_snapshot_that_leaves_a_part_out(self, plant, caught):
        plant(
            Record,
            "snapshot_if_due",
            lambda keep, at, state: keep(at, replace(state, session=State().session)),
        )
        caught("The snapshot and the entries after it", rounds=150)


class TestThePitsCopyIsEqual:
    def test_a_shipper_that_stops_one_entry_short(self, plant, caught):
        def short(ship, link, status, now):
            return ship(link, replace(status, last_entry=status.last_entry - 1), now)

        plant(shipper.Shipper, "ship", short)
        caught("The pit's copy differs")

    def test_a_hidden_card_left_behind(self, plant, caught):
        plant(JournalSource, "freed", lambda freed, *given: list(freed(*given))[1:])
        caught("hidden cards differ from the vault at draw 1")


class TestRequestsFromThePit:
    @pytest.fixture(autouse=True)
    def _often(self, monkeypatch, only):
        only(Fault.WRONG_AMOUNT)
        for name, often in {"_QUESTIONS": 1, "_ORDERS": 1, "_OUTAGES": 0, "_SHIPPER_RESTARTS": 1}.items():
            monkeypatch.setattr(supervisor, name, often)

    def test_a_table_that_forgets_what_it_has_answered(self, plant, caught):
        plant(Supervision, "apply", lambda apply, *given: replace(apply(*given), answered=()))
        caught("was decided twice", trouble=1)

    def test_a_denial_taken_for_an_approval(self, plant, caught, monkeypatch):
        monkeypatch.setattr(supervisor, "_ORDERS", 0)
        monkeypatch.setattr(supervisor, "_ANSWERS", ["denied"])
        plant(shipper, "command_in", lambda command_in, text: command_in(text) | {"approve": True})
        caught("denial changed the table's", trouble=1)

    def test_a_roster_that_disables_nobody(self, plant, caught, monkeypatch):
        monkeypatch.setattr(soaking, "_LEAVERS", 1)
        plant(roster, "_take_row", lambda *_: None)
        caught("has left, and could still sign in", trouble=1)


class TestALostComputerLosesNothing:
    @pytest.fixture(autouse=True)
    def _often(self, monkeypatch):
        monkeypatch.setattr(soaking, "LONGEST_SHIFT", 5)
        monkeypatch.setattr(soaking, "_EMPTY_STARTS", 100)

    def test_a_pit_that_reads_only_the_latest_journal(self, plant, caught):
        plant(pit, "record_in_pit", lambda record, *given: record(*given)[-2:])
        caught("The journal has round", trouble=0.01)

    def test_a_restore_that_leaves_the_other_journals_in_the_pit(self, plant, caught):
        plant(restore, "copy_other_journals", lambda *_: 0)
        caught("The journal has round", trouble=0.01)


def test_a_failure_gives_the_command_that_replays_it(plant):
    plant(payouts, "surrender_refund", lambda refund, *given: refund(*given) - Money(1))
    failures = []
    for _ in range(2):
        with pytest.raises(Mistake, match=r"replay it: dealer-assist soak --seed 4 --rounds 300$") as failure:
            build()(["soak", "--seed", "4", "--rounds", "300"])
        failures.append(str(failure.value))
    assert failures[0] == failures[1]


def with_seen_amounts_doubled(round):
    seen = {seat: wager for seat, wager in round.wagers.items() if wager.initial_origin == "seen"}
    return replace(
        round, wagers=round.wagers | {s: replace(w, initial=w.initial * 2) for s, w in seen.items()}
    )


@pytest.mark.parametrize(
    ("module", "name", "bug", "message"),
    [
        (Change, "next_round", lambda real, *given: with_seen_amounts_doubled(real(*given)), "as seen at"),
        (chips_seen, "follow_wager", lambda *_: None, "was seen with"),
        (chips_seen, "check_spots", lambda *_: None, "raised no late_bet"),
        (mispays, "_pays", lambda real, payouts: real(payouts) * 2, "was honest, and raised a mispay"),
    ],
)
def test_a_sensor_that_is_misunderstood(caught, plant, monkeypatch, module, name, bug, message):
    monkeypatch.setattr(sensor, "_STRAY_CHIPS", 0.3)
    plant(module, name, bug)
    caught(message, game=replace(GAME, chip_sensor=True))
