"""The camera as the shoe, from the table's side."""

from random import Random

import pytest

from dealer_assist.config import load_config
from dealer_assist.game.cards import Card
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.signals import CardsLying, DeckScore, LinkStatus, LyingCard
from tests.staged import write_config

FLOOR = {"badge": "floor", "pin": "0000"}


@pytest.fixture
def table(stage):
    table = stage(shoe={"driver": "camera"}, camera={"source": 0}, table={"quiet_seconds": 3})
    table.signal(LinkStatus("camera", online=True))
    return table.start(seat1=10, seat3=25)


def lay(table, felt, *, are_next=None):
    """Such as "1=KH 0=? w1=9S", where seat 0 is the dealer's and ? cannot be read."""
    words = (word.split("=") for word in felt.split())
    cards = tuple(
        LyingCard(int(at[-1]) or None, at[0] == "w", None if card == "?" else Card(card))
        for at, card in words
    )
    round = table.view.round
    are_next = round is None or round.settled if are_next is None else are_next
    table.signal(CardsLying(round.number if round else 0, are_next, cards))


def shown(table):
    return {
        (each.place.seat, each.place.deal): each.card
        for each in table.view.round.draws
        if each.face != "down"
    }


def test_each_card_goes_to_the_seat_where_it_lies_in_whatever_order_it_is_seen(table):
    assert (table.view.phase, table.view.devices["shoe"]) == ("betting", "online")
    lay(table, "3=2D 0=9C")
    assert shown(table) == {}
    lay(table, "3=2D 0=9C 1=KH")
    assert table.calls() == {1: "pay initial 10", 3: "take initial 25"}
    assert {each.source for each in table.view.round.draws} == {"camera"}
    assert not table.alerts


def test_the_next_round_opens_only_on_cards_that_follow_a_cleared_felt(table):
    lay(table, "1=KH 3=2D 0=9C")
    lay(table, "1=KH 3=2D 0=9C 2=5S", are_next=False)
    assert table.view.round.number == 1
    lay(table, "1=3H")
    assert (table.view.round.number, shown(table), table.alerts) == (2, {(1, 0): "3H"}, {})


def test_a_war_needs_no_key_for_its_burns_or_its_decision(table):
    lay(table, "1=9H 3=2D 0=9C")
    assert table.view.phase == "decision"
    lay(table, "1=9H 0=9C w1=3D w0=4D")
    assert table.nets(1) == {1: "-20.00", 3: "-25.00"}
    assert table.view.cards_drawn == 1 + 3 + 3 + 2


def test_repeated_wars_share_a_place(stage):
    rules = {"preset": "macau", "second_tie": "war_again"}
    table = stage(shoe={"driver": "camera"}, camera={"source": 0}, rules=rules)
    table.signal(LinkStatus("camera", online=True))
    table.start(seat1=10)
    lay(table, "1=9H 0=9C w1=5S w0=5D")
    assert not table.view.round.settled
    lay(table, "1=9H 0=9C w1=5S w0=5D w1=KS")
    lay(table, "1=9H 0=9C w1=KS w0=2C")
    assert [shown(table)[seat, 2] for seat in (1, None)] == ["KS", "2C"]


@pytest.mark.parametrize("by_the_dealer", [True, False])
def test_no_call_is_made_on_an_unsure_card_until_it_is_keyed_or_read(table, by_the_dealer):
    lay(table, "1=KH 3=? 0=9C")
    assert (table.calls(), list(table.alerts)) == ({}, ["unread_card"])
    table.do("card", card="2D") if by_the_dealer else lay(table, "1=KH 0=9C 3=2D")
    assert table.nets(1) == {1: "10.00", 3: "-25.00"}


def test_a_seat_with_a_card_and_no_wager_is_dealt_in_with_no_amount(table):
    lay(table, "1=KH 2=QS 3=2D 5=3C 0=9C")
    assert table.nets(1) == {1: "10.00", 2: "0.00", 3: "-25.00", 5: "0.00"}


def test_a_seat_with_a_wager_and_no_card_holds_the_deal_up_and_takes_nobodys_card(table):
    lay(table, "3=2D 0=9C")
    table.wait(seconds=60)
    assert table.alerts["check_felt"].cause == "stalled_deal"
    table.do("correct_wager", seat=1, initial=0, approver=FLOOR, reason="The seat is empty")
    assert table.nets(1) == {3: "-25.00"}


def test_a_deal_that_stalled_and_then_finished_blames_no_seat(table):
    lay(table, "1=KH")
    table.wait(seconds=60)
    lay(table, "1=KH 3=2D 0=9C")
    assert (table.calls(), table.alerts["check_felt"].remedy) == ({}, "confirm_felt")


def test_a_correction_that_moves_cards_from_where_they_lie_makes_no_call(table):
    lay(table, "1=KH 3=2D 0=9C")
    assert "from where the camera saw it" in table.refusal("correct_wager", seat=2, initial=0, no_amount=True)
    table.do("correct_wager", seat=2, initial=10, paid="not_yet", approver=FLOOR, reason="Not keyed")
    assert table.view.round.withheld
    table.do("confirm_felt")
    assert not table.view.round.dealer


def test_correcting_a_misread_needs_the_floor_and_raises_no_doubt(table):
    lay(table, "1=8H 3=2D 0=5C")
    lay(table, "1=3H 3=2D 0=5C", are_next=False)
    table.do("change_card", draw=table.draw_of("8H"), card="3H", approver=FLOOR, reason="Misread")
    assert (table.nets(1)[1], table.alerts) == ("-10.00", {})


def test_a_keyed_card_cannot_be_put_ahead_of_one_that_was_seen(table):
    lay(table, "1=2H")
    assert table.refusal("insert_card", card="AS", before=table.draw_of("2H"))


def test_a_card_that_is_pushed_along_is_dealt_once(table):
    lay(table, "1=KH 3=9C")
    lay(table, "1=KH 0=9C")
    assert not table.view.round.dealer
    lay(table, "1=KH 3=2D 0=9C")
    assert (table.calls(), table.alerts["check_felt"].cause) == ({}, "camera")


def test_twins_are_each_dealt_and_a_tied_card_is_not_its_own_war_card(table):
    lay(table, "1=9H 3=9H 0=9C")
    lay(table, "w1=9H 3=9H 0=9C")
    assert (table.view.phase, table.view.round.hands[0].decision) == ("decision", None)


def test_a_round_left_open_takes_no_card_of_the_next(table):
    lay(table, "1=5H 3=2S 0=?")
    for felt in ("0=2D", "1=KS 3=4H 0=2D"):
        lay(table, felt)
        assert shown(table)[None, 0] is None


def test_nobody_wagers_on_cards_that_are_face_up(table):
    table.do("clear_wagers")
    lay(table, "1=KH 0=2C")
    assert table.nets(1) == {1: "0.00"}
    table.do("cover_card")
    lay(table, "1=AS")
    assert "load_due" in table.alerts
    assert "face up on the felt" in table.refusal("wager", seat=1, initial=500)


def test_nor_by_undo_or_by_a_sensor(table):
    table.do("cover_card")
    for amount in (500, 10):
        table.do("wager", seat=1, initial=amount)
    lay(table, "1=AS 3=4D 0=2C")
    assert table.refusal("undo") == table.view.refusals["wager"]
    table.do("chips_seen", seat=5, initial=300)
    table.do("load_shoe")
    assert table.nets(1) == {1: "10.00", 3: "25.00"}


def test_a_card_that_lies_face_up_and_is_not_yet_drawn_makes_a_change_late(table):
    lay(table, "3=9S 0=9C")
    assert "after the cards" in table.refusal("correct_wager", seat=3, initial=500)
    lay(table, "3=9S 0=9C 1=9H")
    lay(table, "3=9S 0=9C 1=9H w0=5D")
    assert "after the cards" in table.refusal("decide", seat=1, choice="war", tie=100)


def test_of_two_cards_in_one_area_neither_is_dealt(table):
    lay(table, "1=KH 3=2D 0=9C 0=AS")
    assert not table.view.round.dealer


def test_no_card_is_keyed_between_rounds_while_the_camera_reads(table):
    assert "touch Deal first" in table.refusal("card", card="AS")


def test_a_war_card_that_never_shows_is_keyed_with_no_key_for_its_burns(table):
    lay(table, "1=9H 3=2D 0=9C")
    table.do("all_to_war")
    table.do("card", card="AS")
    assert shown(table)[1, 1] == "AS"


def test_the_shoe_follows_the_camera_and_cards_are_keyed_meanwhile(table):
    lay(table, "1=KH")
    table.signal(LinkStatus("camera", online=False, trouble="The camera is covered."))
    assert (table.view.devices["shoe"], table.view.keyed_cards) == ("offline", True)
    assert table.alerts["shoe_offline"].text == "Key the cards by hand. The camera is covered."
    table.do("card", card="2D")
    table.signal(LinkStatus("camera", online=True))
    lay(table, "1=KH 3=2D 0=9C")
    assert table.nets(1) == {1: "10.00", 3: "-25.00"}


def test_a_restart_draws_no_card_twice(table):
    lay(table, "1=KH 3=2D")
    table.restart()
    table.signal(LinkStatus("camera", online=True))
    lay(table, "1=KH 3=2D 0=9C")
    assert shown(table) == {(1, 0): "KH", (3, 0): "2D", (None, 0): "9C"}


def test_a_batch_is_checked_by_key(table):
    table.do("cover_card")
    table.do("check_batch", approver=FLOOR)
    assert table.view.keyed_cards


def test_it_needs_a_camera(tmp_path):
    with pytest.raises(Mistake, match=r"needs a \[camera\]"):
        load_config(write_config(tmp_path, shoe={"driver": "camera"}))


@pytest.mark.parametrize(
    ("score", "is_poor"),
    [((40, 50, 0), False), ((490, 9, 1), False), ((400, 100, 0), True), ((490, 0, 10), True)],
)
def test_a_camera_that_reads_this_deck_poorly_says_so(table, score, is_poor):
    table.signal(DeckScore(*score))
    assert ("camera_poor" in table.alerts) == is_poor


def test_whatever_hands_hide_every_card_ends_where_it_lay(table):
    chance = Random(21)
    table.do("clear_wagers")
    for _ in range(25):
        seats, lying = sorted(chance.sample(range(1, 6), chance.randint(1, 4))), {}
        for war in ("", "w"):
            for seat in (*seats, 0) if seats else ():
                # So few values make twins and ties common.
                lying[f"{war}{seat}"] = chance.choice(["9H", "9C", "KS", "2D"])
                is_next = seat == seats[0] and not war
                in_sight = (at for at in lying if is_next or at == f"{war}{seat}" or chance.random() < 0.6)
                lay(table, " ".join(f"{at}={lying[at]}" for at in in_sight), are_next=is_next)
                lay(table, " ".join(f"{at}={card}" for at, card in lying.items()), are_next=False)
            seats = [seat for seat in seats if lying[f"{seat}"][0] == lying["0"][0]]
        assert shown(table) == {(int(at[-1]) or None, int(at[0] == "w")): card for at, card in lying.items()}
        assert table.view.round.settled
        table.do("clear_wagers")
