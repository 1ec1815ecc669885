"""Stages each state of the console on a real table and photographs it.

python -m tests.ui.console.screenshots                    writes the manual's images
python -m tests.ui.console.screenshots FOLDER 1920x1080   writes every state, at that size
"""

import os
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from dealer_assist.game.cards import DECK
from dealer_assist.table.api.signals import LinkStatus
from tests.staged import IN_WON
from tests.ui.console.chip_scenes import a_table_that_sees_its_chips, chips_seen_in_won
from tests.ui.console.dealer import FLOOR, LIVE, UNREAD, at_the_house, at_the_table
from ui.widgets.application import make_application

IMAGES = "docs/images"
MANUAL = (
    "result",
    "mispay",
    "wager",
    "tie",
    "check-felt",
    "draft",
    "preview",
    "still-due",
    "opener",
    "won-result",
)


def a_full_table(dealer):
    dealer.wagers(50, (25, 5), 100, 15, 500, (25, 5), 10)
    dealer.draw("KH 4C AS 6D QC JH 9S JS")
    yield "console"


def an_ordinary_shoe(dealer):
    dealer.wagers((25, 5), 10, None, (100, 10), 50, 15, (25, 5))
    yield "betting"
    dealer.draw("KH 4C 9S")
    yield "dealing"
    dealer.draw("QD 2H AS 8D")
    dealer.touch_seat(2)
    yield "wager"
    dealer.digits(35)
    yield "wager-typed"
    dealer.touch("Chips")
    yield "wager-chips"
    dealer.touch("Digits", "25")
    dealer.wagers((25, 5), None, None, (100, 10), 50)
    dealer.draw("AS 5D QH TC 3S KD 9C")
    yield "result"
    dealer.draw("7H JC 7S 2D AH 5S 7C")
    yield "tie"
    dealer.touch_seat(4)
    yield "decision"
    dealer.touch("10", "Cover card", "All to war")
    dealer.draw("3C 3D")
    yield "war"
    dealer.draw("3H KS 6D 6C")
    yield "war-result"
    dealer.touch("Load blue")
    yield "burn"
    dealer.draw(f"2C 9H {UNREAD} 4S")
    dealer.touch("Q")
    yield "unread"
    dealer.touch("Hearts")
    dealer.draw("JD 5C TH 8S")
    dealer.touch("Recall", "Round before", "Card before")
    yield "recall"
    dealer.touch("Menu")
    yield "menu"


def a_seat_is_missed(dealer):
    dealer.wagers((25, 5), 10, None, 100, 50, 15)
    dealer.draw("KH 4C 9S QD 2H 6S TD")
    yield "check-felt"
    dealer.touch("Add the seat")
    dealer.touch_seat(3)
    yield "seat-on-the-felt"
    dealer.touch("25", "Preview")
    yield "preview-unknown"
    dealer.approve()
    dealer.touch("Correct")
    yield "correct"
    dealer.touch("Other cards")
    yield "other-cards"
    dealer.touch("Back", "Misread card")
    yield "pick-card"
    dealer.touch_dealer()
    dealer.touch("3", "Diamonds", "Preview")
    dealer.preview()
    dealer.touch("Floor approves")
    yield "reason"
    dealer.touch("Card misread", "abc", *"floo")
    yield "badge"
    dealer.touch("r", "OK", "0", "0")
    yield "pin"
    dealer.touch("0", "0", "Approve")
    yield "corrected"
    dealer.do("void_round", reason="Malfunction", approver=FLOOR)
    yield "void"


def a_player_has_moved(dealer):
    dealer.wagers((25, 5), 10, 100, None, 50, None, 15)
    dealer.draw("KH 4C 9S QD 2H TD")
    dealer.touch("Correct")
    dealer.touch_seat(2)
    dealer.touch("Move")
    yield "moved-where"
    dealer.touch_seat(6)
    dealer.touch_seat(7)
    dealer.touch("25", "Fix more")
    dealer.touch_dealer()
    dealer.touch("8", "Diamonds")
    yield "draft"
    dealer.touch("Preview")
    yield "question"
    dealer.touch("As the screen said")
    yield "preview"
    dealer.touch_seat(7)
    yield "one-seat-apart"
    dealer.touch("Not yet")
    yield "answered-apart"
    dealer.approve()
    yield "differences"


def two_rounds_owe(dealer):
    for amount in (20, 25):
        dealer.wagers(amount, amount, amount + 30)
        dealer.draw("KH 4C QS 9D")
    dealer.draw("5D 6S")
    dealer.touch_seat(5)
    dealer.touch("50", "Preview")
    yield "late-seat"
    dealer.touch("No amount yet", "Confirm")
    dealer.draw("JH AS 8C")
    for round_, seats in ((1, (1, 2)), (2, (3,))):
        fixes = [{"do": "correct_wager", "seat": seat, "initial": 100} for seat in seats]
        dealer.do("correct", round=round_, fixes=fixes, reason="Dispute", approver=FLOOR)
    yield "outstanding"
    dealer.touch("Still due")
    yield "still-due"
    dealer.touch("Close")
    dealer.do("correct_wager", seat=5, initial=0, reason="Dispute", approver=FLOOR)
    yield "left-over"
    dealer.touch("Burn 1 held card")
    yield "burn-left-over"
    dealer.confirm()
    dealer.draw("8D 2C 3C 8C 2S JH 6C 5D 5H")
    dealer.touch_seat(1)
    dealer.touch("5")
    yield "late-tie-wager"


def nine_high_rollers(dealer):
    dealer.wagers(
        *[(amount, 2_500) for amount in (12_500, 99_999, 25_000, 10_000, "10000.50", 50_000)],
        25,
        75_000,
        18_750,
    )
    dealer.do("wager", seat=3, initial=25_000, tie=2_500, for_dealer=1_000)
    dealer.draw("KH 4C 9S QD 2H 6S TD AC 3D 5S")
    yield "nine-result"
    dealer.pad("* 1 1 4 4 0 7 6")
    dealer.touch("Fix more")
    dealer.touch_dealer()
    dealer.touch("Q", "Spades")
    dealer.touch_seat(4)
    yield "nine-draft"
    dealer.pad("2 Enter")
    yield "nine-question"
    dealer.pad("2 4 4 3")
    yield "nine-preview"
    dealer.touch("Cancel")
    dealer.do("wager", seat=5, initial=87_650, tie=10_000, for_dealer=1_000)
    dealer.draw("9H 9C 9S 9D 9H 9S 9D 9C 9D 9S")
    yield "nine-tie"
    dealer.do("decide", seat=5, choice="war", tie=10_000)
    dealer.touch("Seat 2 surrenders", "All to war")
    dealer.draw("2C 2D 2H AS 3C KD 8H JS 4C 8D 2S 8C")
    yield "nine-war"
    dealer.touch_seat(5)
    yield "nine-wager"
    dealer.draw("KH 4C")
    dealer.do("correct_wager", round=2, seat=5, initial=90_000, tie=10_000, reason="Dispute", approver=FLOOR)
    dealer.do("damaged_card", card="4C")
    yield "nine-earlier"


def twenty_million_won(dealer):
    top = 20_000_000
    dealer.wagers((top, top), 50_000, top, (150_000, 10_000), (top, 2_000_000), 10_000, 1_236_000, top, top)
    dealer.do("wager", seat=3, initial=top, for_dealer=1_000_000)
    dealer.draw("KH 4C 9S QD 2H 6S TD AC 3D 5S")
    yield "won-result"
    dealer.touch("Correct")
    dealer.touch_seat(5)
    dealer.touch("Halve", "Fix more")
    dealer.touch_dealer()
    dealer.touch("J", "Spades")
    yield "won-draft"
    dealer.preview()
    yield "won-preview"
    dealer.touch("Cancel")
    dealer.draw("9H 9C KS 9D 9H 2S AD 9C 3D 9S")
    yield "won-tie"
    dealer.touch_seat(8)
    yield "won-decision"
    dealer.touch("Other amount", "2", "0", "000", "000", "OK")
    dealer.touch("Seat 2 surrenders", "All to war")
    dealer.draw("2C 2D 2H AS 3C KD 8H 8C")
    yield "won-war"
    dealer.touch_seat(6)
    dealer.digits(20)
    dealer.touch("000", "000")
    yield "won-wager"
    dealer.touch("Chips")
    yield "won-chips"
    dealer.touch("Digits", "Done", "Recall")
    yield "won-recall"
    dealer.touch("Close")
    soon = dealer.view.round.opened_at + timedelta(hours=1)
    dealer.do("set_limits", minimum=1_000_000, tie_minimum=100_000, at=soon, approver=FLOOR)
    dealer.shift("Limits")
    yield "won-limits"
    dealer.shift("Tray", "Fill", *"200", "Next", *"1200", "Next", *"80")
    yield "won-fill"
    dealer.touch("Next", "Back", "Back", "Back", "Back")
    dealer.draw("KH 4C")
    dealer.do("correct_wager", round=1, seat=8, initial=2 * top, reason="Dispute", approver=FLOOR)
    yield "won-earlier"


def a_kitchen_table(dealer):
    dealer.wagers(10, 5, 20, 5)
    dealer.touch_seat(1)
    yield "home-wager"
    dealer.touch("Name", *"Ann", "OK")
    for cards in ("KH 4C 9S QD 8H", "2D JC AS 5H 9C"):
        for card in cards.split():
            dealer.clock += 1
            dealer.type(card)
            dealer.settle()
        yield "home-over" if dealer.view.session.over else "home"


def seats_only(dealer):
    dealer.touch("Menu", "Seats only")
    dealer.pad("1 2 4 5")
    dealer.draw("KH 4C 9S QD 9H")
    yield "seats-only"


def before_opening(dealer):
    yield "closed"
    dealer.touch("Add manager", *"Mo")
    yield "name"
    dealer.touch("OK")
    dealer.pad("9 0 Enter 4 4 7 1")
    yield "new-pin"
    dealer.pad("Enter 4 4 7 1 Enter")
    manager = {"badge": "90", "pin": "4471"}
    for badge, role in enumerate(["dealer"] * 5 + ["floor", "surveillance"], 1):
        dealer.do("add_staff", badge=str(badge), name=f"{role.title()} {badge}", role=role, approver=manager)
    dealer.do("disable_staff", badge="3", approver=manager)
    dealer.shift()
    yield "shift"
    dealer.touch("Staff")
    yield "staff"
    dealer.pad("- - - Enter 1 Enter 5 0 9 3 Enter 5 0 9 3 Enter")
    dealer.sign_for_the_floor(**manager)
    yield "needs-opener"
    dealer.pad("Enter + 2 0 + 4 0 + 1 2 0 + 2 4 0 + + 3 0 0 + 6 0 + + 1 4 0 + 4 0 + 8 0")
    yield "coin"
    dealer.touch("Chips", "Count 25", *"220")
    yield "opener"
    dealer.touch("Floor signs")
    yield "opener-signing"
    dealer.sign_for_the_floor(**manager)
    dealer.touch("Register cards", "Red")
    yield "colours"


def a_busy_shift(dealer):
    dealer.wagers((25, 5), 10, None, 100, 50, 15)
    dealer.do("rate_player", seats=[4, 5], player="70012")
    dealer.do("set_limits", minimum=15, approver=FLOOR)
    dealer.draw("KH 4C 9S")
    dealer.touch("Buy-in", "Seat 3")
    yield "buy-in"
    dealer.touch("200")
    dealer.shift("Tray", "Fill", "Count 100", *"20", "Count 25", *"40")
    yield "fill-in-a-round"
    dealer.draw("QD 2H 8D")
    dealer.touch("Floor signs")
    dealer.sign_for_the_floor()
    dealer.touch("Done")
    dealer.shift("Tray", "Credit", "Count 500", *"10", "Floor signs")
    dealer.sign_for_the_floor()
    yield "slip"
    dealer.shift("Tray")
    yield "tray"
    dealer.shift("Players", "Rate a player", "Seat 1", "Seat 2")
    yield "rating"
    dealer.shift("Limits", "Minimum 15", *"25", "OK", "At a set time", *"2130", "OK")
    yield "limits"
    dealer.touch("Floor approves")
    dealer.sign_for_the_floor()
    dealer.signal(LinkStatus("camera", online=False))
    yield "limits-coming"
    dealer.signal(LinkStatus("camera", online=True))
    dealer.draw(f"AS 5D {UNREAD} TC")
    dealer.camera_sees("confirmed", "confirmed", "unsure", "confirmed", proposal={"do": "card", "card": "QH"})
    yield "camera-reading"
    dealer.touch("Queen of hearts")
    dealer.draw("3S 9C")
    fix = {"do": "change_card", "draw": dealer.view.round.draws[1].draw, "card": "6D"}
    marks = ("confirmed", "mismatch", "confirmed", "unsure", "confirmed", "confirmed")
    dealer.camera_sees(*marks, mismatch="The camera reads seat 2's card differently.", proposal=fix)
    yield "camera"
    dealer.do("ask_pit", command=fix | {"reason": "Card misread"})
    yield "pit-asked"


def a_batch_check(dealer):
    dealer.do("check_batch", approver=FLOOR)
    cards = [*(DECK * 6)[4:], "AS", "AS"]
    dealer.pass_through(*cards[:200], UNREAD)
    dealer.wait(lambda: dealer.view.check.unread)
    yield "check"
    dealer.do("card", card=cards[200])
    dealer.pass_through(*cards[201:])
    dealer.wait(lambda: dealer.view.check.counted == len(cards))
    dealer.touch("Finish check")
    yield "check-result"


STAGES = (
    (a_full_table, {}),
    (an_ordinary_shoe, {"sign": True}),
    (a_seat_is_missed, {"table": "quiet_seconds = 60"}),
    (a_player_has_moved, {}),
    (two_rounds_owe, {}),
    (nine_high_rollers, {"table": "seats = 9\nminimum = 100\nmaximum = 99999", "sign": True}),
    (twenty_million_won, at_the_house(IN_WON) | {"sign": True}),
    (
        a_kitchen_table,
        {
            "table": 'id = "Kitchen"\nseats = 4',
            "rules": 'preset = "home"\nsession_rounds = 2',
            "shoe": 'driver = "manual"',
        },
    ),
    (seats_only, {}),
    (before_opening, LIVE),
    (a_busy_shift, {"sign": True}),
    (a_table_that_sees_its_chips, {}),
    (chips_seen_in_won, at_the_house(IN_WON)),
    (a_batch_check, {"loaded": False}),
)
SIGNS = {"result": "sign", "nine-war": "nine-sign", "limits-coming": "limits-sign", "won-limits": "won-sign"}


def photographs(size):
    """Every state's name and its window, which is in that state until the next is asked for."""
    for stage, settings in STAGES:
        with tempfile.TemporaryDirectory() as folder, at_the_table(Path(folder), **settings) as dealer:
            for window in filter(None, (dealer.window, dealer.console.sign)):
                window.resize(*size)
            dealer.settle()
            for name in stage(dealer):
                yield name, dealer.window
                if name in SIGNS:
                    yield SIGNS[name], dealer.console.sign


def main(folder=None, size="1280x720"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    make_application()
    for name, window in photographs(tuple(map(int, size.split("x")))):
        if folder:
            window.grab().save(f"{folder}/{name}.png", quality=0)
        elif name in MANUAL:
            window.grab().save(f"{IMAGES}/{name}.webp", quality=82)


if __name__ == "__main__":
    main(*sys.argv[1:])
