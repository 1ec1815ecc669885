"""One shift at a live table, in which everything that can be journaled happens at least once."""

from dataclasses import replace
from datetime import timedelta

from dealer_assist.config import PitConfig
from dealer_assist.game.chips import ChipSet
from dealer_assist.game.money import Money
from dealer_assist.pit.restoring import own_record
from dealer_assist.table.api.inputs import (
    ClockRead,
    Reconfigured,
    Resumed,
    RosterMember,
    RosterPin,
    RosterRead,
)
from dealer_assist.table.api.signals import ChipStill, FeltVerdict, ShoeWarning
from dealer_assist.table.handlers.pins import MOST_TRIES, hash_pin
from dealer_assist.table.storage.restore import restore
from dealer_assist.table.storage.stills import Stills

MANAGER = {"badge": "M-1", "pin": "2468"}
FLOOR = {"badge": "F-2", "pin": "135790"}
OLD_PIN = FLOOR | {"pin": "6048"}
MEI, RAVI = {"badge": "D-3", "pin": "5093"}, {"badge": "D-4", "pin": "837261"}
RULED = {"approver": FLOOR, "reason": "seen on the felt"}
TRAY = {"100": 40, "25": 100, "5": 200, "2.50": 20}
CARDS = 104


def open_up(table):
    table.do("add_staff", name="Zoë O’Neill", role="manager", badge="M-1", pin="480213")
    # Every release's manager has the same PIN, which is too easy to be chosen today.
    table.sql(f"UPDATE credentials SET pin_hash = '{hash_pin(MANAGER['pin'])}'")
    table.do("add_staff", name="Sam Floor", role="floor", approver=MANAGER, **OLD_PIN)
    table.do("change_pin", approver=OLD_PIN, **FLOOR)
    for badge, name in (("D-3", "陈 Mei"), ("D-4", "Ravi Dealer")):
        table.do("add_staff", badge=badge, name=name, role="dealer", approver=FLOOR)
    table.do("disable_staff", badge="D-4", approver=FLOOR)
    table.do("enable_staff", badge="D-4", approver=FLOOR)
    table.do("sign_in", approver=MANAGER, **MEI)
    table.do("open_table", chips=TRAY, approver=FLOOR)
    table.do("register_cards", colours=["green", "gold"], approver=FLOOR)

    # Another number of decks retires the cards, and so does going back.
    larger = table.config.rules.model_copy(update={"decks_per_shoe": 6})
    table.signal(Reconfigured(replace(table.config, rules=larger)))
    fewer_seats = table.config.table.model_copy(update={"seats": 4})
    table.signal(Reconfigured(replace(table.config, table=fewer_seats)))
    table.signal(Reconfigured(table.config))
    for_points = table.config.rules.model_copy(update={"points": True})
    table.signal(Reconfigured(replace(table.config, rules=for_points)))
    table.do("name_seat", seat=1, name="Ann")
    table.signal(Reconfigured(table.config))
    table.do("register_cards", colours=["red", "blue"], approver=FLOOR)

    table.do("check_batch", approver=FLOOR)
    table.do("finish_check", abandon=True)
    table.do("check_batch", approver=FLOOR)
    table.draw("AS 9H")
    table.do("finish_check")
    table.do("clear_batch", **RULED)
    table.shuffler("LOADED")
    table.shuffler("EMPTY")
    table.shuffler("FAULT", fault="JAM")
    table.do("clear_batch", **RULED)
    table.shuffle(CARDS)
    table.shuffler("EMPTY")

    table.do("load_shoe")
    table.draw("QS")
    table.do("cover_card")
    table.do("undo")
    table.do("buy_in", seat=1, amount=3000)
    table.do("rate_player", seats=[1], player="P-1001", chips_in=50)
    table.do("acknowledge", code="cash_logging", approver=FLOOR)
    table.do("marker", seat=1, amount=500, approver=FLOOR)
    table.do("repay_marker", number=1, amount=200, approver=FLOOR)
    table.do("wager", seat=1, initial=25, tie=5, for_dealer=1)
    table.do("wager", seat=2, initial="12.50")
    table.do("move_wager", seat=2, to=3)
    _round(table, "7D 2H 7C")
    table.do("decide", seat=1, choice="war", tie=5)
    table.draw("JH 3S 9C KS 4D")


def correct_rounds(table):
    _round(table, "KH ? 9D")
    table.do("card", card="5C")
    table.do("correct_wager", seat=3, initial=15)
    still = Stills(table.config.data, days=90).keep(b"\xff\xd8\xff\xd9", 2, table.now)
    table.signal(FeltVerdict(2, (), "Seat 3's card differs.", still=still))

    # A third nine of diamonds from two decks, which was a misread.
    _round(table, "9D 4S 9D")
    table.do("change_card", draw=table.draw_of("9D"), card="TD", **RULED)

    _round(table, "8H 3C 8S")
    table.do("decide", seat=1, choice="war")
    table.draw("2C")
    table.do("decide", seat=1, choice="surrender")

    # A seat that the console lacked: the next round has opened by itself on its cards.
    _round(table, "AH 6C TS")
    table.wait(seconds=5)
    table.draw("5D JC")
    table.do("correct_wager", round=5, seat=2, initial=10, **RULED)
    table.do("remove_card", draw=table.view.held_cards[0].draw, **RULED)

    _round(table, "QD 9D")
    table.do("reshuffle", reason="the shoe ran out")
    table.do("void_round", **RULED)
    table.do("rule_on_cards", ruling="end_shoe", **RULED)


def lose_the_computer(table, backup, pit_url, ship):
    """A stand-in takes some cash and a fill, and then the record is restored."""
    table.do("change_pin", approver=MEI, **MEI)
    ship()
    table.lose_computer()
    table.restart()
    stand_in = {"badge": "M-9", "pin": "640172"}
    table.do("add_staff", name="Night Manager", role="manager", **stand_in)
    table.do("add_staff", name="陈 Mei", role="dealer", approver=stand_in, **MEI)
    table.do("sign_in", **MEI)
    table.do("open_table", chips=TRAY, approver=stand_in)
    table.do("fill", chips={"5": 20}, approver=stand_in)
    table.do("rate_player", seats=[1], player="P-1002")
    table.do("marker", seat=1, amount=100, approver=stand_in)
    table.do("buy_in", seat=1, amount=100)
    ship()
    table.lose_computer()
    with own_record(replace(table.config, pit=PitConfig(url=pit_url))) as in_pit:
        restore(table.config, backup, in_pit, table.now)
    table.restart()
    table.do("sign_in", approver=MANAGER, **MEI)


def keep_house(table):
    hired = RosterMember(
        "D-9", "Ola Dealer", "dealer", True, "boss", table.now, None, RosterPin(table.now, hash_pin("6184"))
    )
    table.signal(RosterRead((hired,), table.now, table.now))
    table.signal(RosterRead((), None, table.now))
    table.signal(ShoeWarning("Alarm E7"))
    table.do("hand_shuffle", **RULED)
    table.do("load_shoe")
    table.draw("3D")
    table.wait(seconds=5)
    table.draw("6H")
    table.do("sign_in", approver=MANAGER, **RAVI)

    table.do("damaged_card", card="4H")
    for replacement in ("4S", "4H"):
        table.do("replace_card", card="4H", approver=FLOOR)
        table.draw(replacement)
    table.do("call_floor")
    table.do("fill", chips={"25": 40}, approver=FLOOR)
    table.do("credit", chips={"100": 10}, dealer_pin=RAVI["pin"], approver=FLOOR)
    table.do("fill", chips={"5": 20}, approver=FLOOR)
    table.do("void_slip", slip="fill", number=3, dealer_pin=RAVI["pin"], **RULED)
    table.do("buy_in", seat=2, amount=200)
    table.do("void_buy_in", seat=2, **RULED)
    table.do("rate_player", seats=[1])
    table.do("set_limits", minimum=15, approver=FLOOR)
    table.do("pause", **RULED)
    table.do(
        "ask_pit", command={"do": "correct_wager", "round": 2, "seat": 1, "initial": 50, "reason": "video"}
    )
    table.do("answer_dealer", question=1, approve=True, approver=FLOOR)
    table.do("calls_done", round=2)
    table.do("ask_pit", command={"do": "void_round", "round": 3, "reason": "video"})
    table.do("correct_wager", round=3, seat=1, initial=15)
    table.do("ask_pit")
    table.signal(Resumed("Cannot use journal.sqlite: database or disk is full."))
    for _ in range(MOST_TRIES):
        table.ask("sign_in", badge=MEI["badge"], pin="0000")
    table.restart()
    table.do("confirm_felt")
    table.signal(ClockRead(table.now + timedelta(minutes=10)))
    table.do("set_clock", approver=FLOOR)
    table.wait(minutes=30)


def close_and_open_again(table):
    """It ends in a war, with one card burned for it."""
    table.do("seats_only", on=True)
    table.do("seats_only", on=False)
    table.do("new_session")
    table.do("count_tray", chips=TRAY | {"25": 60}, approver=FLOOR)
    table.do("close_table", chips=TRAY | {"25": 58}, approver=FLOOR)
    table.do("enter_drop", amount=3000, approver=MANAGER)
    oldest = table.view.markers[0]
    table.do("pass_marker", number=oldest.number, issued_at=oldest.issued_at.isoformat(), approver=FLOOR)
    more_chips = ChipSet.of(table.config.rules.chips.colours | {Money(500_00): "purple"})
    table.signal(
        Reconfigured(replace(table.config, rules=table.config.rules.model_copy(update={"chips": more_chips})))
    )
    table.wait(hours=1)
    table.do("open_table", chips=TRAY | {"25": 57}, approver=FLOOR)
    table.shuffle(CARDS)
    table.do("load_shoe")
    table.draw("2S")
    table.do("chips_seen", seat=2, initial=25, tie=5)
    _round(table, "JD JS")
    table.do("chips_seen", seat=2, paid=65)
    still = Stills(table.config.data, days=90).keep(b"\xff\xd8\xff\xd9", table.view.round.number, table.now)
    table.signal(ChipStill(table.view.round.number, 2, still))
    table.do("chips_seen", seat=2, paid=5 * table.view.rules.tie_odds)
    table.do("all_to_war")
    table.draw("5H")


def _round(table, cards):
    table.wait(seconds=40)
    table.do("deal")
    table.draw(cards)
