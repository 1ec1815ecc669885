"""The demo's two windows, on real cables and a real table, worked as a person would."""

from contextlib import closing

import pytest
from PySide6.QtCore import QCoreApplication, QRect, Qt
from PySide6.QtWidgets import QLabel, QPushButton, QSlider

from dealer_assist.game.presets import house_rules
from dealer_assist.table.api import commands
from hardware_sim.people.screen import FLOOR
from tests.waiting import until
from ui.simulator.camera import SimulatedCamera
from ui.simulator.panel import SimulatorPanel
from ui.simulator.windows import open_demo, side_by_side

PATIENCE_MS = 60_000


def let_it_look(simulator):
    """It reads the screen between one glance and the next."""
    for _ in range(2):
        until(lambda last=simulator.glance: simulator.glance is not last)


class Person:
    def __init__(self, qtbot, console, panel):
        self.qtbot, self.console, self.panel = qtbot, console, panel
        self.until(lambda view: view.phase == "betting" and panel.simulator.glance.news == "")

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition(self.console.view)), timeout=PATIENCE_MS)

    def button(self, text):
        return next((each for each in self.panel.findChildren(QPushButton) if each.text() == text), None)

    def click(self, text):
        """Returns once the simulator has acted on it."""
        self.until(lambda _: self.button(text))
        self.qtbot.mouseClick(self.button(text), Qt.MouseButton.LeftButton)
        glances = []
        self.panel.simulator.then(glances.append)
        self.until(lambda _: glances)
        return glances[0]

    def key(self, command):
        answer = self.console.submit(command)
        self.until(lambda _: answer.done())
        # The table has posted its view by now, but the window may not have had its turn.
        QCoreApplication.sendPostedEvents()
        assert answer.result().refusal is None

    def draw(self):
        before = self.console.view.cards_drawn
        self.click("Draw a card")
        self.until(lambda view: view.cards_drawn > before)

    def let_it_play(self):
        slider = self.panel.findChild(QSlider)
        slider.setValue(slider.maximum())
        self.click("Let it play")

    def reads(self, text):
        return any(text in label.text() for label in self.panel.findChildren(QLabel))


@pytest.fixture
def person(qtbot, request):
    with open_demo(house_rules(getattr(request, "param", "pennsylvania")), seed=3) as windows:
        yield Person(qtbot, *windows)


def test_a_round_drawn_by_hand_on_wagers_keyed_at_the_console(person):
    person.key(commands.ClearWagers())
    person.key(commands.SetWager(seat=3, initial=25))
    person.draw()
    person.draw()
    shown = person.console.view.round
    on_screen = tuple((each.card, True) for each in shown.draws if each.card)
    person.until(lambda _: person.panel.simulator.glance.cards == on_screen)
    assert [hand.seat for hand in shown.hands] == [3]


def test_the_dealer_takes_over_a_half_dealt_round_with_an_unread_card(person):
    person.draw()
    person.click("Unread card")
    person.draw()
    person.until(lambda view: "unread_card" in [alert.code for alert in view.alerts])
    person.until(lambda _: person.reads("could not read") and not person.button("Unread card").isChecked())
    unread = person.panel.simulator.glance.cards[-1][0]
    results = []
    person.console.reported.connect(lambda report: results.extend(report.settled))
    person.click("Seat skipped")
    person.let_it_play()
    person.until(lambda view: view.round.corrected)
    assert results[0].seats[1].cards[0] == unread
    assert not person.click("Pause").playing


def test_the_batches_are_swapped_when_the_person_says_so_on_the_console(person):
    for colour in ("blue", "red"):
        person.key(commands.CoverCard())
        person.until(lambda view: view.next_batch.status == "shuffled")
        assert "Load the next shoe" in person.click("Draw a card").news
        person.key(commands.LoadShoe())
        person.draw()
        assert (person.console.view.batch, person.console.view.phase) == (colour, "betting")


@pytest.mark.parametrize("person", ["home"], indirect=True)
def test_a_kitchen_table_plays_by_keyed_cards_and_offers_no_device_faults(person):
    assert person.button("Noise") is None
    person.let_it_play()
    person.until(lambda view: view.round and view.round.number > 2)
    assert person.console.view.keyed_cards


@pytest.mark.parametrize("fault", ["Jam", "Miscount"])
def test_a_batch_that_the_person_clears_is_shuffled_again(person, fault):
    person.key(commands.CoverCard())
    person.until(lambda view: view.next_batch.status == "shuffled")
    assert person.click(fault).staged
    person.key(commands.LoadShoe())
    person.until(lambda view: view.next_batch.status == "held")
    person.until(lambda _: person.panel.simulator.glance.shuffler in ("FAULT", "READY"))
    let_it_look(person.panel.simulator)
    person.key(commands.ClearBatch(reason="Checked", approver=FLOOR))
    person.until(lambda view: view.next_batch.status == "shuffled")
    assert person.panel.simulator.rig.shuffler.shuffled


def test_a_screen_that_lags_a_whole_shuffle_has_no_batch_shuffled_twice(qapp):
    with open_demo(house_rules(), seed=3) as (_, panel):
        # The window gets no turn meanwhile.
        shuffler = panel.simulator.rig.shuffler
        until(lambda: shuffler.cycle and shuffler.state != "SHUFFLING")
        let_it_look(panel.simulator)
        assert (shuffler.state, shuffler.cycle) == ("READY", 1)


def test_the_windows_fit_a_screen_of_1280_by_800_with_their_frames(qapp):
    screen = QRect(0, 0, 1280, 800)
    with (
        open_demo(house_rules(), seed=3) as (console, unfilmed),
        SimulatedCamera(seats=7, seed=3) as camera,
        closing(SimulatorPanel(unfilmed.simulator, camera)) as panel,
    ):
        side_by_side(console.window, panel, screen)
        panel.show()
        # The offscreen platform draws no title bar, so room is left here for a tall one.
        left, right = (
            QRect(each.pos(), each.size()).adjusted(0, 0, 8, 44) for each in (console.window, panel)
        )
    assert (screen.contains(left), screen.contains(right), left.intersects(right)) == (True, True, False)
