"""The camera as the shoe and a real table together, with each look given as words in place of a picture."""

from random import Random

import pytest

from dealer_assist.table.api.signals import LinkStatus
from drivers.camera.as_the_shoe import FeltAsShoe
from drivers.camera.calibration import Spot
from drivers.camera.expectation import expectation_of
from drivers.camera.tracks import SeenCard
from tests.drivers.camera import apart, studio
from tests.staged import APPROVED

FIRST = "1=KH 3=2D 0=9C"
TIED = "1=9H 3=2D 0=9C"


class Watched:
    def __init__(self, table):
        self.table, self._now = table, 1
        self.start_the_camera()

    def start_the_camera(self):
        self._shoe, self._told = FeltAsShoe(), None
        self.table.signal(LinkStatus("camera", online=True))

    def see(self, felt, seconds=2):
        """Such as "1=KH 0=? w1=9S", where seat 0 is the dealer's and ? cannot be read."""
        words = (word.split("=") for word in felt.split())
        lying = [(Spot(int(at[-1]) or None, at[0] == "w"), code) for at, code in words]
        look = [
            SeenCard(spot, code, (3 * (spot.seat or 0), 2 * spot.war + ord(code[0]) + ord(code[-1]) / 4))
            for spot, code in lying
            if code != "?"
        ]
        for _ in range(round(4 * seconds)):
            self._shoe.expect(expectation_of(self.table.view))
            self._now += 0.25
            self.table.wait(seconds=0.25)
            self._shoe.see(look, {spot for spot, _ in lying}, self._now)
            if self._shoe.lying != self._told:
                self._told = self._shoe.lying
                self.table.signal(self._told)
        return self.screen

    @property
    def screen(self):
        """The round's number and its cards."""
        round = self.table.view.round
        face_up = (each for each in (round.draws if round else ()) if each.face != "down")
        cards = (f"{'w' * each.place.deal}{each.place.seat or 0}={each.card or '?'}" for each in face_up)
        return round.number if round else 0, " ".join(cards)


@pytest.fixture
def camera(stage):
    table = stage(shoe={"driver": "camera"}, camera={"source": 0}, table={"quiet_seconds": 3})
    camera = Watched(table)
    table.start(seat1=10, seat3=25)
    camera.see("", 0.25)
    return camera


@pytest.fixture
def settled(camera):
    assert camera.see(FIRST) == (1, FIRST)
    return camera


def test_cards_that_lie_there_before_the_first_round_are_not_dealt(stage):
    camera = Watched(stage(shoe={"driver": "camera"}, camera={"source": 0}))
    camera.table.start(seat1=10)
    assert camera.see("1=KH 0=9C") == (0, "")
    camera.see("")
    assert camera.see("1=4H 0=9C") == (1, "1=4H")


def test_a_card_counts_once_the_felt_has_been_swept_and_it_is_at_rest(settled):
    settled.see("")
    assert settled.see("1=9S", 0.25) == (1, FIRST)
    assert settled.see("1=9S", 0.25) == (2, "1=9S")


def test_a_quick_dealer_need_not_leave_the_felt_bare(settled):
    assert settled.see("1=9S", 1) == (2, "1=9S")


@pytest.mark.parametrize("hidden_for", [0.5, 3])
@pytest.mark.parametrize("afterwards", [FIRST, "0=KH", "1=9C 3=KH 0=2D", f"{FIRST} 2=4S", "1=KD 3=2D 0=9C"])
def test_cards_that_were_only_hidden_or_gathered_are_no_new_round(settled, hidden_for, afterwards):
    settled.see("", hidden_for)
    assert settled.see(afterwards) == (1, FIRST)


@pytest.mark.parametrize("again", ["1=KH 3=5S 0=4D", "1=9C 3=KH 0=4D", "1=5S 3=2D 0=9C"])
def test_cards_that_the_last_round_had_are_dealt_again(settled, again):
    settled.see("")
    for count in (1, 2, 3):
        settled.see(" ".join(again.split()[:count]), 0.5)
    assert settled.screen == (2, again)


@pytest.mark.parametrize("hidden_for", [0, 0.5, 3])
def test_a_card_that_is_left_in_the_dealers_area_is_not_dealt_again(settled, hidden_for):
    settled.see("", hidden_for)
    settled.see("0=9C")
    settled.see("0=9C 1=5S")
    settled.see("1=5S 3=JD")
    assert settled.see("0=9C 1=5S 3=JD") == (2, "1=5S 3=JD")
    assert settled.see("0=9C 1=5S 3=JD 0=2H") == (2, "1=5S 3=JD 0=2H")


def test_a_war_card_that_is_left_lies_there_for_rounds_and_is_never_dealt(camera):
    camera.see(f"{TIED} w1=KS w0=4D")
    for felt in ("", "1=5S 3=6S 0=2C", ""):
        camera.see(f"w0=4D {felt}")
        camera.table.do("confirm_felt")
    assert camera.see("w0=4D 1=7S 3=8S 0=7D w1=5C") == (3, "1=7S 3=8S 0=7D w1=5C")


def test_a_card_that_is_left_at_a_seat_and_passes_for_new_is_disputed_by_the_real_one(settled):
    settled.see("")
    assert settled.see("3=2D 1=5S") == (2, "1=5S 3=2D")
    settled.see("3=2D 1=5S 3=JD 0=4C")
    assert (settled.table.calls(), settled.table.alerts["check_felt"].cause) == ({}, "camera")


@pytest.mark.parametrize("pushed", [FIRST, "1=9C", "1=9C 3=KH 0=2D"])
def test_touching_deal_does_not_deal_the_last_rounds_cards_again(settled, pushed):
    settled.table.do("deal")
    assert settled.see(pushed) == (2, "")
    settled.see("")
    assert settled.see("1=5C") == (2, "1=5C")


def test_a_stray_card_that_is_swept_last_opens_no_round(settled):
    settled.see(f"{FIRST} 5=7S", 0.5)
    assert settled.see("5=7S") == (1, FIRST)


def test_a_void_rounds_cards_open_no_other(camera):
    camera.see("3=AS 0=2C")
    camera.table.do("void_round", **APPROVED)
    camera.see("", 0.5)
    assert camera.see("3=AS 0=2C") == (1, "")


def test_a_surrender_that_is_keyed_after_the_next_deal_loses_neither_round(camera):
    camera.see(TIED)
    camera.see("")
    camera.see("1=4S 3=2D 0=KC")
    camera.table.do("decide", seat=1, choice="surrender")
    assert (camera.see("1=4S 3=2D 0=KC"), camera.table.calls()) == ((1, TIED), {})
    camera.table.do("confirm_felt")
    assert camera.screen == (2, "1=4S 3=2D 0=KC")
    assert camera.table.nets(1) == {1: "-5.00", 3: "-25.00"}


def test_a_round_that_is_dealt_after_a_restart_is_recorded_and_not_called(settled):
    settled.table.restart()
    settled.start_the_camera()
    settled.see("")
    assert (settled.see("1=AS 3=4D 0=2C"), settled.table.calls()) == ((2, "1=AS 3=4D 0=2C"), {})
    settled.table.do("confirm_felt")
    assert settled.table.calls() == {1: "pay initial 10", 3: "pay initial 25"}


@pytest.mark.parametrize(
    ("before", "then"),
    [
        pytest.param([f"{TIED} w1=KS w0=4D", "w1=KS w0=4D"], "w1=KS w0=4D 1=3S 3=AH 0=QC", id="two left"),
        pytest.param([], "3=AS 0=4C", id="the first seat sits out"),
        pytest.param([FIRST, "", ""], "1=9C 3=KH 0=2D", id="the same values again"),
        pytest.param([FIRST, "", "3=2D", "3=2D"], "3=2D 1=5S 0=4C", id="left at a seat"),
        pytest.param([FIRST], f"{FIRST} 3=JD", id="a second card shows after the result"),
    ],
)
def test_cards_that_lie_there_and_stay_off_the_screen_have_the_felt_checked(camera, before, then):
    for felt in before:
        camera.see(felt)
    camera.see(then, 4)
    assert (camera.table.calls(), camera.table.alerts["check_felt"].cause) == ({}, "camera")


@pytest.mark.parametrize(("verb", "fix"), [("correct_wager", {"seat": 3, "initial": 20}), ("void_round", {})])
def test_a_deal_that_is_left_out_after_a_corrected_round_has_the_felt_checked(settled, verb, fix):
    settled.table.do(verb, **fix, paid="not_yet", **APPROVED)
    settled.see("3=2D 0=9C", 4)
    assert not settled.table.alerts
    settled.see("3=2D 0=9C 1=5S 3=AH 0=QC", 4)
    assert (settled.table.calls(), settled.table.alerts["check_felt"].cause) == ({}, "camera")


def test_a_second_card_has_the_felt_checked_in_a_round_that_dealt_a_seat_in(camera):
    camera.see(f"2=5S {FIRST}")
    camera.see(f"2=5S {FIRST} 1=3D", 4)
    assert (camera.table.calls(), camera.table.alerts["check_felt"].cause) == ({}, "camera")


def test_a_corrected_card_that_is_still_misread_raises_no_doubt(settled):
    draw = next(each.draw for each in settled.table.view.round.draws if each.card == "KH")
    settled.table.do("change_card", draw=draw, card="QH", paid="not_yet", **APPROVED)
    settled.see(FIRST, 5)
    assert not settled.table.alerts


def test_confirming_one_stray_card_does_not_excuse_the_next(settled):
    settled.see(f"{FIRST} 5=7S", 4)
    settled.table.do("confirm_felt")
    settled.see("5=7S 0=9C", 4)
    assert not settled.table.alerts
    settled.see("5=7S 0=9C 1=4S 3=AH 0=QC", 4)
    assert (settled.table.calls(), settled.table.alerts["check_felt"].cause) == ({}, "camera")


def test_war_cards_like_losing_ones_that_show_out_of_turn_have_the_felt_checked(camera):
    camera.table.do("wager", seat=4, initial=10)
    camera.see(f"{TIED} 4=5D")
    camera.table.do("decide", seat=1, choice="war")
    camera.see("1=9H 0=9C w0=5D", 5)
    assert not camera.table.alerts
    camera.see("1=9H 0=9C w0=5D w1=2D", 4)
    assert camera.table.alerts["check_felt"].cause == "camera"


def test_one_of_a_lone_players_two_cards_that_is_read_again_opens_no_round(camera):
    camera.table.do("wager", seat=3, initial=0)
    camera.see("1=8H 0=6C")
    assert (camera.see("1=3H 0=6C", 4), camera.table.calls()) == ((1, "1=8H 0=6C"), {})


def test_a_camera_that_starts_again_deals_nothing_that_was_lying_there(settled):
    settled.table.do("deal")
    settled.start_the_camera()
    assert settled.see(FIRST) == (2, "")
    settled.see("0=9C")
    settled.see("0=9C 1=5S")
    settled.start_the_camera()
    settled.see("0=9C 1=5S")
    assert settled.see("0=9C 1=5S 3=JD") == (2, "1=5S 3=JD")


def test_deal_cannot_be_undone_over_cards_that_are_face_up(camera):
    camera.table.do("deal")
    camera.see("3=AS 0=4C")
    assert "face up" in camera.table.refusal("undo")
    assert "face up" in camera.table.view.refusals["undo"]


def test_gathering_the_losing_cards_before_a_war_raises_no_doubt(camera):
    camera.table.do("wager", seat=4, initial=10)
    camera.see(f"{TIED} 4=5D")
    camera.see("1=9H 0=9C 3=5D", 5)
    camera.see("1=9H 0=9C w1=KS w0=4D", 5)
    assert (camera.table.view.round.settled, camera.table.alerts) == (True, {})


def test_a_second_card_in_a_war_area_withholds_the_calls(camera):
    camera.see(f"{TIED} w1=3S")
    camera.see(f"{TIED} w1=3S w1=KS w0=4D", 1)
    assert (camera.table.calls(), camera.table.alerts["check_felt"].cause) == ({}, "camera")


def test_a_losing_card_that_is_put_down_in_a_war_area_is_no_war_card(camera):
    camera.see(TIED)
    camera.see("1=9H 0=9C w1=2D")
    assert camera.table.view.phase == "decision"
    camera.see("1=9H 0=9C w0=2D")
    assert camera.see("1=9H 0=9C w0=2D w1=5S") == (1, f"{TIED} w1=5S")


@pytest.mark.parametrize("war", ["w1=2D w0=5S", "w1=5S w0=2D"])
def test_a_war_card_like_a_losing_one_counts_if_it_comes_in_its_turn(camera, war):
    camera.see(TIED)
    camera.see(f"1=9H 0=9C {war.split()[0]}")
    assert camera.see(f"1=9H 0=9C {war}") == (1, f"{TIED} {war}")


@pytest.mark.parametrize("unsure", ["?", "8?"])
def test_a_card_is_unread_after_two_seconds(camera, unsure):
    assert camera.see(f"1=9S 3={unsure}", 2) == (1, "1=9S")
    assert camera.see(f"1=9S 3={unsure}", 0.25) == (1, "1=9S 3=?")


def test_a_first_card_that_cannot_be_read_is_unread_once_deal_is_touched(camera):
    camera.table.do("deal")
    assert camera.see("1=?", 3) == (1, "1=?")


@pytest.mark.parametrize("felt", ["1=KH", FIRST])
def test_a_card_that_is_read_while_it_is_being_keyed_is_dealt_once(camera, felt):
    camera.see(felt, 0.5)
    assert "has read that card" in camera.table.refusal("card", card=felt[-2:])


def test_whatever_is_hidden_or_left_behind_no_card_goes_to_the_wrong_place(camera):
    chance, table, left, keyed = Random(21), camera.table, [], 0
    for number in range(1, 61):
        # So few values make repeats common, and the dealer's never tie.
        cards = [f"{seat}={chance.choice('2345')}{chance.choice('HS')}" for seat in (1, 3)]
        cards.append(f"0={chance.choice('QK')}{chance.choice('HS')}")
        for count in (1, 2, 3):
            lying = [*left, *cards[:count]]
            camera.see(" ".join(chance.sample(lying, chance.randrange(len(lying)))), chance.choice((0, 0.5)))
            camera.see(" ".join(lying), 1)
        if camera.screen[0] < number:
            table.do("deal")
        while not table.view.round.settled:
            table.wait(seconds=4)
            table.do("card", card=cards[len(camera.screen[1].split())][2:])
            keyed += 1
        assert camera.screen == (number, " ".join(cards))
        left = cards[-1:] if chance.random() < 0.3 else []
        camera.see("", chance.choice((0, 0.5, 2)) if left else 1.5)
        camera.see(" ".join(left), 1)
        table.do("confirm_felt")
    assert 0 < keyed < 60


def test_filmed_rounds_settle_as_they_lay_with_no_card_keyed(tmp_path):
    with apart.camera_process() as process:
        tally, _ = process.submit(studio.deal_with_no_shoe, tmp_path, 4, 3, False).result()
    assert (tally["rounds"], tally["keyed"], tally["alerted"]) == (3, 0, 0)
