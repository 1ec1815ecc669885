"""Which cards count for which round, when the camera is the shoe."""

import pytest

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place
from drivers.camera.as_the_shoe import FeltAsShoe
from drivers.camera.calibration import Spot
from drivers.camera.expectation import Expectation, ExpectedCard
from drivers.camera.tracks import SeenCard
from tests.drivers.camera import apart, studio

LAST_ROUND = (ExpectedCard(1, Place("seat", 0, 1), Card("KH")), ExpectedCard(2, Place("dealer"), Card("5C")))


class Watched:
    def __init__(self):
        self.shoe, self.now = FeltAsShoe(), 1
        self.shoe.expect(Expectation(1, LAST_ROUND, settled=False))
        self.see("1=KH 0=5C")
        self.shoe.expect(Expectation(1, LAST_ROUND))

    def see(self, felt, looks=2):
        """Gives the cards that count for the next round. A ? lies there and cannot be read."""
        lying = [(Spot(int(word[0]) or None), word[2:]) for word in felt.split()]
        look = [SeenCard(spot, code, (spot.seat or 0, 0)) for spot, code in lying if code != "?"]
        for _ in range(looks):
            self.now += 0.25
            self.shoe.see(look, {spot for spot, _ in lying}, self.now)
        said = self.shoe.lying
        return [each.card for each in said.cards] if said.are_next or not self.shoe._expected.settled else []


@pytest.fixture
def camera():
    return Watched()


def test_a_card_counts_once_the_felt_has_been_cleared_and_it_is_at_rest(camera):
    assert camera.see("1=KH 0=5C 2=9S", 8) == []
    camera.see("")
    assert camera.see("1=9S", 1) == []
    assert camera.see("1=9S", 1) == ["9S"]


def test_a_quick_dealer_need_not_leave_the_felt_bare(camera):
    assert camera.see("1=9S", 5) == ["9S"]


def test_nor_does_one_card_that_comes_again_hold_up_a_deal_that_followed_unseen(camera):
    assert camera.see("1=9S 2=KH 0=2D", 5) == ["9S", "KH", "2D"]


def test_a_card_that_has_been_moved_is_not_also_where_it_was(camera):
    camera.see("")
    camera.see("0=9S", 4)
    assert camera.see("3=9S") == ["9S"]


@pytest.mark.parametrize("afterwards", ["1=KH 0=5C", "0=KH", "1=5C"])
def test_cards_that_were_only_hidden_or_gathered_are_no_new_round(camera, afterwards):
    camera.see("", 8)
    assert camera.see(afterwards, 8) == []


def test_a_card_that_the_last_round_had_counts_once_another_shows(camera):
    camera.see("")
    camera.see("1=KH")
    assert camera.see("1=KH 0=2D") == ["KH", "2D"]


def test_touching_deal_does_not_deal_the_last_rounds_cards_again(camera):
    camera.shoe.expect(Expectation(2, settled=False))
    assert camera.see("1=KH 0=5C", 8) == []
    camera.see("")
    assert camera.see("1=5C") == ["5C"]


@pytest.mark.parametrize("unsure", ["?", "8?"])
def test_a_card_is_unread_after_two_seconds(camera, unsure):
    camera.see("")
    assert camera.see(f"1=9S 0={unsure}", 8) == ["9S"]
    assert camera.see(f"1=9S 0={unsure}", 1) == ["9S", None]


def test_a_card_that_reads_as_two_values_by_turns_is_neither(camera):
    camera.see("")
    for _ in range(3):
        assert camera.see("1=9S 0=8D", 1) + camera.see("1=9S 0=3D", 1) in (["9S"], ["9S", "9S"])


def test_filmed_rounds_settle_as_they_lay_with_no_card_keyed(tmp_path):
    with apart.camera_process() as process:
        tally, _ = process.submit(studio.deal_with_no_shoe, tmp_path, 4, 3, False).result()
    assert (tally["rounds"], tally["keyed"], tally["alerted"]) == (3, 0, 0)
