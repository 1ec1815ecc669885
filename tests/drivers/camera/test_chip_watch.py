"""From what each camera makes of the spots to what a real table shows."""

from datetime import timedelta

import pytest

from dealer_assist.game.money import Money
from dealer_assist.table.api.signals import ChipsRead, ChipTrust, LinkStatus
from drivers.camera.chips.readings import Reading, SeenStack, cross_checked
from drivers.camera.chips.setup import CameraSetup, ChipSetup, ChipSpot, save_setup
from drivers.camera.chips.trust import UNTESTED, with_trust
from drivers.camera.chips.watch import ChipWatch
from drivers.camera.messages import SeatAlert, SpotsSeen

WAGER, PAID = ChipSpot(1, "initial"), ChipSpot(1, "paid")
HAND, HIDDEN = Reading(None, "moving"), Reading(None, "hidden")
MARK = {"seat": 1, "kind": "initial", "x": 900, "y": 400, "chip_width": 120}
LOW = [{"source": "rtsp://cam:hunter2@127.0.0.1/left"}]
SETUP = ChipSetup(cameras=[CameraSetup(number=1, width=3840, height=720, spots=[MARK], felt="felt")])


def stacks(*amounts):
    """None is a stack that could not be read."""
    seen = tuple(
        SeenStack((0, 0), (0, 0), 1, each and 1, (), each and (Money.parse(each),)) for each in amounts
    )
    return (
        Reading("some", "count", seen) if None in amounts else Reading(Money.parse(sum(amounts)), None, seen)
    )


class Watched:
    def __init__(self, table, *, tested=True):
        self.table, self.now, self.lying = table, 0.0, {WAGER: stacks(), PAID: stacks()}
        config = table.config
        passed = with_trust(SETUP, config.cameras, config.rules.chips, config.rules.currency, table.now)
        save_setup(passed if tested else SETUP, config.data)
        self.watch, self.sent = ChipWatch(config), []
        self.see(0.25)

    def see(self, seconds, wager=None, paid=None, *, silent=False, **news):
        """A frame every quarter of a second. Gives the origins that seat 1's standing wager had meanwhile."""
        self.lying |= {spot: lies for spot, lies in ((WAGER, wager), (PAID, paid)) if lies}
        origins = set()
        for _ in range(round(seconds * 4)):
            self.watch.hear(self.table.view)
            self.now += 0.25
            self.table.now += timedelta(seconds=0.25)
            if not silent:
                self.watch.see(SpotsSeen(1, self.now, tuple(self.lying.items()), **news))
            for signal in self.watch.signals(self.now):
                self.sent.append(signal)
                self.table.signal(signal)
            self.table.wait(seconds=0)
            origins.add((standing := self.table.view.seats[0].wager) and standing.initial_origin)
        return origins

    @property
    def played(self):
        wager = self.table.view.round.hands[0].wager
        return wager.initial.cents // 100, wager.initial_origin, "late_bet" in self.table.alerts

    @property
    def trust(self):
        return [signal for signal in self.sent if isinstance(signal, ChipTrust)][-1]


@pytest.fixture
def watched(stage):
    watched = Watched(stage(chip_cameras=LOW).start())
    watched.table.do("wager", seat=2, initial=5)
    assert watched.see(0.5, stacks(25)) == {"seen"}
    return watched


@pytest.mark.parametrize(
    ("views", "lies"),
    [
        ([HIDDEN, stacks(25), HAND], Money(25_00)),
        ([stacks(25), stacks(None), Reading("some", "overhead")], Money(25_00)),
        ([stacks(25), stacks(20, 5)], Money(25_00)),
        ([HIDDEN, Reading("some", "overhead")], "some"),
        ([stacks(25), stacks(30)], "some"),
        ([stacks(25), stacks(25, None)], "some"),
        ([stacks(5, 5), stacks(25, None)], "some"),
        ([stacks(25), stacks()], None),
        ([stacks(), Reading("some", "overhead")], None),
    ],
)
def test_a_hidden_view_yields_and_a_disagreement_is_unsure(views, lies):
    for order in (views, views[::-1]):
        assert cross_checked([{WAGER: view} for view in order])[WAGER].lies == lies


def test_a_passing_hand_changes_nothing_but_one_that_stays_makes_the_wager_a_guess(watched):
    assert watched.see(2, HAND) | watched.see(1, stacks(25)) == {"seen"}
    assert len(watched.table.entries("wager_seen")) == 1
    watched.see(3, HIDDEN)
    assert watched.see(1) == {"carried"}


def test_a_chip_added_just_before_the_first_card_is_not_late(watched):
    watched.see(0.25, HAND)
    watched.table.draw("KH")
    watched.see(0.5, HAND)
    watched.see(0.5, stacks(25, 25))
    watched.table.draw("2D")
    watched.see(5.25)
    assert watched.played == (25, "carried", False)
    watched.table.draw("5C")
    assert watched.see(0.25) == {"seen"}
    assert watched.table.view.seats[0].wager.initial == Money(50_00)


def test_a_chip_added_after_the_first_card_is_late_and_one_camera_is_asked_for_its_still(watched):
    watched.table.draw("KH")
    watched.see(0.5, HAND)
    watched.table.draw("2D")
    watched.see(0.5, stacks(25, 25))
    assert watched.played == (25, "seen", True)
    assert [watched.watch.alerts_for(camera) for camera in (0, 1)] == [(), (SeatAlert(1, 1, "initial"),)]


def test_the_last_word_of_a_camera_that_has_gone_quiet_does_not_pass_for_fresh(watched):
    watched.see(2, silent=True)
    watched.table.draw("KH 2D")
    assert watched.played == (25, "carried", False)


def test_a_reading_is_repeated_seldom_but_in_time_for_every_round(watched):
    watched.sent.clear()
    assert watched.see(11) == {"seen"}
    assert [type(signal) for signal in watched.sent] == [ChipsRead] * 2
    watched.table.draw("KH 2D 5C")
    assert watched.see(0.25) == {"seen"}


@pytest.mark.parametrize(("in_the_end", "is_mispay"), [(25, False), (20, True)])
def test_a_payment_is_judged_only_when_the_dealers_hand_has_left_it(watched, in_the_end, is_mispay):
    watched.table.draw("KH 2D 5C")
    watched.see(0.75, paid=stacks(10))
    watched.see(2, paid=HAND)
    assert "mispay" not in watched.table.alerts
    watched.see(1.5, paid=stacks(10, in_the_end - 10))
    assert ("mispay" in watched.table.alerts) == is_mispay


def test_a_cameras_trouble_passes_but_its_moving_does_not(watched):
    watched.see(0.25, trouble="Chip camera 1's picture is dark.")
    assert "picture is dark" in watched.table.alerts["chip_cameras_offline"].text
    assert watched.see(0.25) == {"seen"}
    assert watched.table.view.devices["chip_cameras"] == "online"
    assert watched.see(0.25, upset="moved") == {"carried"}
    assert watched.table.view.chip_cameras_trusted is False


def test_the_overhead_camera_alone_seats_players_and_is_no_chip_camera(stage):
    table = stage(camera={"source": 0}).start()
    watch = ChipWatch(table.config)
    watch.hear(table.view)
    watch.see(SpotsSeen(0, 1, ((WAGER, Reading("some", "overhead")),)))
    (read,) = watch.signals(1)
    table.signal(read)
    assert table.view.seats[0].wager.initial == table.view.limits.minimum
    watch.see(SpotsSeen(0, 2, None, "The camera has moved."))
    assert LinkStatus("chip_cameras", False, "The camera has moved.") in watch.signals(2)


def test_until_the_test_is_passed_an_amount_is_a_guess(stage):
    watched = Watched(stage(chip_cameras=LOW).start(), tested=False)
    assert watched.see(0.5, stacks(25)) == {"carried"}
    assert watched.trust == ChipTrust(False, UNTESTED)


def test_a_payout_that_could_hide_a_chip_is_flagged_only_if_what_shows_is_already_too_much(watched):
    def is_flagged(in_sight):
        watched.see(2, paid=Reading("some", "behind", stacks(in_sight).stacks))
        return "mispay" in watched.table.alerts

    watched.table.draw("KH 2C 9D")
    assert [is_flagged(amount) for amount in (20, 30, 25)] == [False, True, False]
