"""A real table, and a camera whose readings the test writes out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealer_assist.game.cards import DECK
from dealer_assist.game.layout import Place
from drivers.camera.calibration import Spot
from drivers.camera.expectation import Expectation, ExpectedCard, expectation_of
from drivers.camera.tracks import SeenCard
from drivers.camera.verification import PATIENCE_SECONDS, Verifier
from tests.staged import APPROVED


def readings(felt, aside=0):
    """Such as "1=KH D=5C w1=9S": seats, the dealer, and war cards."""
    seen = []
    for where, code in (word.split("=") for word in felt.split()):
        spot = Spot(None if where[-1] == "D" else int(where[-1]), where[0] == "w")
        crowd = sum(each.spot == spot for each in seen)
        seen.append(SeenCard(spot, code, (2 * (spot.seat or 0) + aside + 0.3 * crowd, 2 * spot.war)))
    return seen


class Watched:
    def __init__(self, table):
        self.table, self.verifier, self.now = table, Verifier(), 100
        self._tell()

    def draw(self, cards):
        self.table.draw(cards)
        self._tell()

    def shows(self, felt, looks=5, late=0, drift=0):
        self._tell()
        for look in range(looks):
            self.now += 0.25
            if self.verifier.wants_a_look(self.now):
                self.verifier.see(readings(felt, look * drift), self.now - late)
            self.table.signal(self.verifier.verdict(self.now))

    def accept(self):
        fix = dict(self.mismatch.proposal)
        self.table.do(fix.pop("do"), **fix, **APPROVED)

    @property
    def marks(self):
        return [draw.mark for draw in self.table.view.round.draws if draw.face != "down"]

    @property
    def mismatch(self):
        return self.table.alerts.get("camera_mismatch")

    @property
    def ever_disagreed(self):
        return bool(self.table.entries("camera_disagreed"))

    def _tell(self):
        self.verifier.expect(expectation_of(self.table.view), self.now)


@pytest.fixture
def watched(stage):
    return lambda *seats, **sections: Watched(stage(**sections).start(**{f"seat{n}": 10 for n in seats}))


def test_cards_seen_twice_are_confirmed_and_the_camera_then_rests(watched):
    camera = watched(1, 3)
    camera.draw("KH 9S 5C")
    camera.shows("1=KH 3=9S D=5C", looks=1)
    assert camera.marks == [None] * 3
    camera.shows("1=KH 3=9S D=5C")
    assert (camera.marks, camera.verifier.wants_a_look(camera.now)) == (["confirmed"] * 3, False)


@pytest.mark.parametrize("felt", ["D=5C", "1=K? D=5C"], ids=["under a hand", "suit in doubt"])
def test_a_card_not_fully_seen_is_unsure_and_is_given_up_on_in_time(watched, felt):
    camera = watched(1)
    camera.draw("KH 5C")
    camera.shows(felt, looks=10)
    assert (camera.marks, camera.ever_disagreed) == (["unsure", "confirmed"], False)
    assert [camera.verifier.wants_a_look(camera.now + wait) for wait in (0, PATIENCE_SECONDS)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("seats", "drawn", "felt", "proposed", "text"),
    [
        ((1, 3), "KH 9S 5C", "1=KH 3=2D D=5C", "change_card", "reads seat 3's card differently"),
        ((1, 3), "KH 9S 5C", "1=KH 3=9S D=5H", "change_card", "reads the dealer's card differently"),
        ((1, 2, 3), "KH 9S 5C", "1=KH 3=9S D=5C", "skip_seat", "Seat 2 got no card"),
        ((1, 3), "KH 9S 5C 2D", "1=KH 2=9S 3=5C D=2D", "discard_card", "seat 2, which has no wager"),
        ((1, 3), "KH 9S 5C 2D", "1=KH 3=9S 5=5C D=2D", "discard_card", "seat 5, which has no wager"),
        ((1, 3), "KH 9S 5C 2D", "1=KH 3=5C D=2D", "discard_card", "a seat back"),
        ((1, 3), "KH ? 5C 2D", "1=KH 3=5C D=2D", "remove_card", "a seat back"),
        ((1, 3), "KH 5C", "1=KH 3=9S D=5C", "insert_card", "missed seat 3's card"),
        ((1, 3), "KH 9S", "1=KH 3=9S D=5C", "insert_card", "missed the dealer's card"),
    ],
)
def test_the_proposal_makes_the_screen_match_the_felt(watched, seats, drawn, felt, proposed, text):
    camera = watched(*seats)
    camera.draw(drawn)
    camera.shows(felt)
    assert (camera.mismatch.proposal["do"], camera.mismatch.blocking) == (proposed, False)
    assert text in camera.mismatch.text
    camera.accept()
    camera.shows(felt)
    assert (set(camera.marks), camera.mismatch, camera.table.view.round.settled) == (
        {"confirmed"},
        None,
        True,
    )


def test_a_held_card_that_the_camera_can_see_is_never_named(watched):
    camera = watched(1)
    camera.draw("KH 5C 2D")
    camera.shows("1=KH D=2D")
    assert (camera.marks, "2D" in camera.table.published()) == (["confirmed", "mismatch"], False)


def test_a_misread_beside_its_twin_is_not_taken_for_a_card_out_of_turn(watched):
    camera = watched(1, 2)
    camera.draw("4S TH")
    camera.shows("1=TH 2=TH")
    assert (camera.marks, camera.mismatch.proposal) == (["mismatch", "confirmed"], None)


def test_a_wrong_burn_is_flagged_with_no_guess_at_the_remedy(watched):
    camera = watched(1)
    camera.draw("7H 7C")
    camera.shows("1=7H D=7C")
    camera.table.do("all_to_war")
    camera.draw("2S 3S 4S 9D")
    camera.shows("1=7H D=7C w1=4S wD=9D")
    assert (camera.mismatch.proposal, "4S" in camera.table.published()) == (None, False)


def test_every_card_of_a_repeated_war_needs_a_card_of_its_own(watched):
    camera = watched(1, rules={"second_tie": "war_again", "war_burn": 0, "enforce_regulation": False})
    camera.draw("7H 7C")
    camera.table.do("all_to_war")
    camera.draw("9D 9S 9D 2C")
    camera.shows("1=7H D=7C w1=9D wD=9S wD=2C", looks=10)
    assert (camera.marks.count("unsure"), camera.ever_disagreed) == (1, False)
    camera.shows("1=7H D=7C w1=9D w1=9D wD=9S wD=2C")
    assert camera.marks == ["confirmed"] * 6


def test_a_misread_in_one_war_is_not_pinned_on_the_card_of_the_next(watched):
    camera = watched(1, rules={"second_tie": "war_again", "war_burn": 0, "enforce_regulation": False})
    camera.draw("7H 7C")
    camera.table.do("all_to_war")
    camera.draw("9D 9S KH 2C")
    camera.shows("1=7H D=7C w1=4D w1=KH wD=9S wD=2C")
    assert (camera.marks.count("mismatch"), camera.mismatch.proposal) == (1, None)


def test_an_unread_card_is_offered_and_then_confirmed(watched):
    camera = watched(1, 2)
    camera.draw("? ? 5C")
    for card in ("KH", "9S"):
        camera.shows("1=KH 2=9S D=5C")
        assert camera.table.alerts["unread_card"].proposal == {"do": "card", "card": card}
        camera.table.do("card", card=card)
        assert not any(alert.proposal for alert in camera.table.view.alerts)
    camera.shows("1=KH 2=9S D=5C")
    assert (camera.marks, camera.ever_disagreed) == (["confirmed"] * 3, False)


def test_the_card_after_a_phantom_is_not_offered_as_its_value(watched):
    camera = watched(1, 2)
    camera.draw("? KH")
    camera.shows("1=KH")
    assert camera.table.alerts["unread_card"].proposal is None


def test_a_glimpse_a_moving_card_and_a_wavering_reading_are_no_mismatch(watched):
    camera = watched(1)
    camera.draw("KH 5C")
    camera.shows("1=2D D=5C", looks=2)
    camera.shows("D=5C")
    camera.shows("1=2D 4=3S D=5C", looks=8, drift=0.15)
    for code in ["2D", "3D"] * 6:
        camera.shows(f"1={code} D=5C", looks=1)
    assert (camera.marks, camera.ever_disagreed) == (["unsure", "confirmed"], False)


def test_a_mismatch_outlasts_a_passing_hand_and_the_sweep(watched):
    camera = watched(1)
    camera.draw("KH 5C")
    for felt in ("1=2D D=5C", "D=5C", "1=2D D=5C", "", "", "", ""):
        camera.shows(felt)
        assert camera.marks == ["mismatch", "confirmed"]
    assert len(camera.table.entries("camera_disagreed")) == 1


def test_gathered_cards_and_the_next_rounds_first_are_no_mismatch(watched):
    camera = watched(1, 2, 3)
    camera.draw("KH 9S 8D 5C")
    for felt in ("2=9S 3=8D D=5C", "2=9S wD=8D D=5C", "1=9S wD=8D D=5C", "wD=8D", ""):
        camera.shows(felt)
    camera.draw("4H")
    camera.shows("1=4H", looks=10)
    assert (camera.marks, camera.ever_disagreed) == (["unsure", *["confirmed"] * 3], False)


def test_the_next_rounds_card_is_not_held_against_a_round_that_was_never_seen(watched):
    camera = watched(1)
    camera.draw("KH 5C")
    camera.verifier.lose_sight()
    camera.draw("4H")
    camera.shows("1=4H", looks=10)
    assert (camera.marks, camera.ever_disagreed) == (["unsure"] * 2, False)


def test_frames_from_before_a_card_was_drawn_neither_confirm_nor_dispute_it(watched):
    camera = watched(1)
    camera.draw("KH 5C")
    camera.shows("1=KH D=2D", looks=10, late=3)
    assert (camera.marks, camera.ever_disagreed) == (["unsure"] * 2, False)


def test_last_rounds_cards_say_nothing_until_they_have_been_seen_to_go(watched):
    camera = watched(1, 2)
    camera.draw("KH 9S 5C")
    camera.shows("1=KH 2=9S D=5C")
    camera.draw("KH 2D")
    for felt in ("1=KH 2=9S D=5C", "2=9S D=5C", "1=KH 2=9S D=5C"):
        camera.shows(felt)
    assert (camera.marks, camera.ever_disagreed) == (["unsure"] * 2, False)
    camera.shows("", looks=2)
    camera.shows("1=KH 2=2D")
    assert camera.marks == ["confirmed"] * 2


def test_cards_keyed_after_they_land_are_no_mismatch(stage):
    table = stage(shoe={"driver": "manual"})
    for verb, fields in (
        ("load_shoe", {}),
        ("burn", {}),
        ("wager", {"seat": 1, "initial": 10}),
        ("deal", {}),
    ):
        table.do(verb, **fields)
    camera = Watched(table)
    for card in ("KH", "5C"):
        camera.shows("1=KH D=5C", looks=12)
        table.do("card", card=card)
    camera.shows("1=KH D=5C")
    assert (camera.marks, camera.ever_disagreed) == (["confirmed"] * 2, False)


@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from(DECK[:5]), min_size=4, max_size=4), max_size=6), st.randoms())
def test_honest_rounds_are_never_disputed_whatever_is_hidden_and_however_late_the_picture(rounds, chance):
    verifier, lag, frames = Verifier(), chance.randrange(8), []
    places = [Place("seat", 0, seat) for seat in (1, 2, 3)] + [Place("dealer")]
    verifier.expect(Expectation(), 0)

    def film(words):
        frames.append(" ".join(word for word in words if chance.random() < 0.8))
        verifier.see(readings(frames[-1 - lag] if len(frames) > lag else ""), len(frames) / 4)
        assert verifier.verdict(len(frames) / 4).mismatch is None

    for number, cards in enumerate(rounds, 1):
        felt = [f"{where}={card}" for where, card in zip("123D", cards, strict=True)]
        dealt = tuple(ExpectedCard(4 * number + n, places[n], card) for n, card in enumerate(cards))
        for out in range(1, 5):
            if out > 1:
                screen = Expectation(number, dealt[:out], (1, 2, 3), due=out < 4, settled=out == 4)
                verifier.expect(screen, len(frames) / 4)
            for _ in range(12 if out == 4 else 4):
                film(felt[:out])
        for _ in range(4):
            film([])
