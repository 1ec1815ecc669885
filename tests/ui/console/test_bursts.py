"""A reader's burst is never a key press, and a person's keys are never a burst."""

import time
from random import Random

import pytest
from PySide6.QtCore import QCoreApplication, QObject, QTimer

from dealer_assist.table.api.inputs import Keying
from tests.ui.console.dealer import UNREAD
from tests.ui.console.readers import CODES, NAME, READERS, Reader, key_event, show
from ui.console.bursts import GAP_SECONDS, Bursts
from ui.console.input import MISREAD, TAKES_NO_CODE
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel
from ui.console.strokes import Stroke


class Listener(QObject):
    def __init__(self):
        super().__init__()
        self.heard = []
        self.bursts = Bursts(self, lambda stroke: stroke.down and self.heard.append(stroke.cap), self._code)

    def _code(self, code):
        self.heard.append(("code", code))

    def event(self, event):
        if event.type() in (event.Type.KeyPress, event.Type.KeyRelease):
            self.bursts.hear(Stroke.of(event, 0))
        return super().event(event)

    def take(self, events):
        for event in events:
            self.event(event)


@pytest.fixture
def listener(qapp):
    return Listener()


def taps(caps, start, apart, down_for):
    timed = [
        (start + turn * apart + (0 if down else down_for), down, cap)
        for turn, cap in enumerate(caps)
        for down in (True, False)
    ]
    return [key_event(down, ord(cap), at, text=cap) for at, down, cap in sorted(timed)]


@pytest.mark.parametrize("held", CODES)
def test_every_reader_gives_the_one_number(listener, held):
    for reader in Random(held).sample(READERS, 60):
        listener.heard.clear()
        listener.take(reader.events(held, 1000))
        listener.bursts.pause()
        [(_, code)] = listener.heard
        assert code == CODES[held], reader


@pytest.mark.parametrize(
    ("caps", "apart", "down_for"), [("125", 5, 60), ("12501250", 60, 90), ("1111", 70, 30), ("12", 0, 40)]
)
def test_a_quick_hand_is_no_burst(listener, caps, apart, down_for):
    listener.take(taps(caps, 1000, apart, down_for))
    listener.bursts.pause()
    assert listener.heard == list(caps)


def test_a_key_needs_no_other_to_follow_it(listener, qtbot):
    listener.take([key_event(True, ord("5"), 1000)])
    qtbot.waitUntil(lambda: listener.heard == ["5"])


def test_keys_and_a_burst_that_waited_for_a_busy_window_are_told_apart(listener):
    listener.take([*taps("12", 1000, 150, 60), *Reader().events("104729", 1400), *taps("3", 1900, 0, 60)])
    listener.bursts.pause()
    assert listener.heard == ["1", "2", ("code", "104729"), "3"]


def test_the_first_key_of_a_burst_is_not_let_go_while_the_rest_are_in_the_queue(listener, qtbot):
    first, *rest = Reader(keypad=True).events("104729", 1000)

    def be_busy():
        time.sleep(2 * GAP_SECONDS)
        for event in rest:
            QCoreApplication.postEvent(listener, event)

    QTimer.singleShot(1, be_busy)
    listener.take([first])
    time.sleep(2 * GAP_SECONDS)
    qtbot.waitUntil(lambda: bool(listener.heard))
    assert listener.heard == [("code", "104729")]


def test_a_burst_that_stalls_keeps_its_return(listener):
    listener.take([*Reader("{}").events("1047", 1000), *Reader().events("2", 1130)])
    listener.bursts.pause()
    assert listener.heard == [("code", "10472")]


def test_a_touch_keeps_its_turn_among_keys_and_lets_no_part_of_a_burst_through(listener):
    burst = Reader(keypad=True).events("104729", 2000)
    for before, after in ((taps("1", 1000, 0, 5), taps("2", 1020, 0, 5)), (burst[:3], burst[3:])):
        listener.take(before)
        listener.bursts.in_turn(lambda: listener.heard.append("touch"))
        listener.take(after)
    listener.bursts.pause()
    assert listener.heard == ["1", "touch", "2", "touch", ("code", "104729")]


def test_a_touched_key_takes_in_the_keystroke_that_it_waited_for(dealer):
    taken = []

    class Figures(Panel):
        text = ""

        def page(self):
            five = Key("5", lambda: setattr(self, "text", "5"), "5")
            return Page("", [five, Key("Take", lambda text=self.text: taken.append(text))])

    stack = dealer.window.stack
    stack.open(Figures(stack))
    stack.changed.emit()
    QCoreApplication.sendEvent(dealer.window, key_event(True, ord("5"), 1000))
    dealer.touch("Take")
    assert taken == ["5"]


def game(dealer):
    view = dealer.view
    return view.phase, view.seats, view.round, view.cards_drawn, view.held


def walk(dealer, depth, seen):
    """Stops on each page that is so many keys away. What those keys send never reaches the table."""
    stack = dealer.window.stack
    panels, page = list(stack.panels), stack.panels[-1].page()
    if (kind := (type(panels[-1]), page.prompt.translate(dict.fromkeys(b"0123456789")))) in seen:
        return
    seen.add(kind)
    yield page
    for turn in range(len(keys_of(dealer)) if depth else 0):
        for key in keys_of(dealer)[turn : turn + 1]:
            if not key.refusal:
                key.press()
        if stack.panels != panels:
            yield from walk(dealer, depth - 1, seen)
        stack.panels[:] = panels


def keys_of(dealer):
    stack = dealer.window.stack
    page = stack.panels[-1].page()
    corner = (page.corner or ()) if len(stack.panels) == 1 else ()
    return [*page.top, *page.bottom, *page.unseen, *filter(None, [page.main]), *corner]


@pytest.mark.parametrize("keyed", [False, True])
def test_no_burst_changes_the_game_in_any_phase_or_on_any_page(table, keyed):
    dealer, chance = table(shoe='driver = "manual"' if keyed else None, loaded=False), Random(keyed)
    stack, phases, seen, sent = dealer.window.stack, set(), set(), []
    stack.send = lambda command, *_, **__: sent.append(command)

    def swipe_everywhere():
        phases.add(dealer.view.phase)
        # The home page is tried in every phase, and any other in the first phase that has it.
        seen.difference_update({kind for kind in seen if kind[0] is type(stack.panels[0])})
        for page in walk(dealer, 6, seen):
            panels, before = list(stack.panels), game(dealer)
            for _ in range(8 if len(panels) == 1 else 1):
                stack.say(None)
                sent.clear()
                show(dealer, chance.choice(READERS), chance.choice(list(CODES)))
                assert game(dealer) == before
                assert {command.do for command in sent} <= {"sign_in", "rate_player"}, page.prompt
                assert not set(NAME.replace("/", " ").split()[:2]) & set(dealer.everything)
                if not page.on_code:
                    now = stack.panels[-1].page()
                    assert (stack.panels, sent, stack.notice) == (panels, [], TAKES_NO_CODE)
                    assert (now.prompt, now.entry) == (page.prompt, page.entry)
                stack.panels[:] = panels
            stack.say(None)

    def deal(cards):
        for card in cards.split():
            dealer.do("card", card=card) if keyed else dealer.draw(card)

    swipe_everywhere()
    dealer.do("load_shoe")
    swipe_everywhere()
    dealer.do("burn") if keyed else deal("2C")
    dealer.wagers((25, 5), 10)
    swipe_everywhere()
    dealer.do("deal")
    deal("7D")
    swipe_everywhere()
    deal("7H 7C")
    swipe_everywhere()
    dealer.do("all_to_war")
    swipe_everywhere()
    dealer.do("burn", count=3) if keyed else deal("2C 3C 4C")
    deal("KS" if keyed else UNREAD)
    swipe_everywhere()
    assert phases >= {"no_shoe", "betting", "dealing", "decision", "war"}
    assert len(seen) > 40


def test_a_badge_signs_in_from_the_home_page_and_a_card_rates_without_its_name(dealer):
    dealer.do(
        "add_staff", badge="042C7D1F", name="Al", role="dealer", approver={"badge": "floor", "pin": "0000"}
    )
    show(dealer, Reader("\r{}\r", keypad=True, layout="fr", caps_lock=True), "042C7D1F")
    assert dealer.view.dealer == "Al"
    dealer.shift("Players", "Rate a player", "Seat 1", "Player’s card")
    show(dealer, Reader(), "%E?")
    assert dealer.strip.startswith(MISREAD)
    show(dealer, Reader("{}", layout="de"), f"%B7001234^{NAME}^2512?")
    assert [entry["player"] for entry in dealer.recorded("player_seated")] == ["7001234"]


def test_a_persons_touches_and_keys_tell_the_table_and_a_burst_does_not(dealer):
    told = []
    dealer.window.stack.report = told.append
    show(dealer, Reader(), "104729")
    assert told == []
    dealer.touch("Menu")
    dealer.pad("-")
    dealer.pad("- -", after=0.1)
    assert told == [Keying(), Keying()]


def test_the_return_of_a_badge_too_short_for_a_burst_leaves_the_gold_key_alone(dealer):
    pressed, stack = [], dealer.window.stack

    class Question(Panel):
        def page(self):
            return Page("", main=Key("Yes", lambda: pressed.append("Yes")))

    stack.open(Question(stack))
    stack.changed.emit()
    show(dealer, Reader(), "f2")
    assert pressed == []
    dealer.pad("Enter")
    assert pressed == ["Yes"]
