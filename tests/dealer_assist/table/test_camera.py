from dealer_assist.table.api.signals import CardVerdict, FeltVerdict, LinkStatus
from tests.staged import APPROVED


def verdict(table, marks, **more):
    cards = [draw for draw in table.view.round.draws if draw.face != "down"]
    seen = (
        CardVerdict(card.draw, card.place, card.card, mark) for card, mark in zip(cards, marks, strict=True)
    )
    return FeltVerdict(table.view.round.number, tuple(seen), **more)


def test_a_mismatch_is_journaled_once_blocks_nothing_and_goes_when_it_is_corrected(stage):
    table = stage().start(seat1=10)
    table.draw("KH 5C")
    fix = {"do": "change_card", "draw": table.draw_of("KH"), "card": "2H"}
    for _ in range(2):
        table.signal(verdict(table, ["mismatch", "confirmed"], mismatch="Seat 1 differs.", proposal=fix))
    assert (table.alerts["camera_mismatch"].proposal, "deal" in table.view.refusals) == (fix, False)
    assert len(table.entries("camera_disagreed")) == 1

    table.do("change_card", draw=fix["draw"], card="2H", **APPROVED)
    assert ([draw.mark for draw in table.view.round.draws], table.alerts) == ([None, None, "confirmed"], {})


def test_a_disputed_card_withholds_the_calls_until_the_dealer_says_that_the_felt_matches(stage):
    table = stage().start(seat1=10)
    table.draw("KH 5C")
    disputed = verdict(table, ["mismatch", "confirmed"], mismatch="Seat 1 differs.")
    table.signal(disputed)
    assert (table.calls(), table.alerts["check_felt"].cause) == ({}, "camera")
    table.do("confirm_felt")
    table.signal(verdict(table, ["unsure", "confirmed"]))
    table.signal(disputed)
    assert table.calls() == {1: "pay initial 10"}
    table.signal(verdict(table, ["mismatch", "mismatch"], mismatch="Two cards differ."))
    assert table.calls() == {}


def test_correcting_one_of_two_disputed_cards_leaves_the_calls_withheld(stage):
    table = stage().start(seat1=10)
    table.draw("KH 5C")
    table.signal(verdict(table, ["mismatch", "mismatch"], mismatch="Two cards differ."))
    table.do("change_card", draw=table.draw_of("KH"), card="2H", paid="nothing", **APPROVED)
    assert (table.calls(), table.alerts["check_felt"].cause) == ({}, "camera")
    table.do("change_card", draw=table.draw_of("5C"), card="6C", paid="nothing", **APPROVED)
    assert (table.calls(), table.alerts) == ({1: "take initial 10"}, {})


def test_an_old_verdict_never_marks_a_new_round(stage):
    table = stage().start(seat1=10)
    table.draw("KH 5C")
    old = verdict(table, ["confirmed", "confirmed"])
    table.draw("KH 5C")
    table.signal(old)
    assert {draw.mark for draw in table.view.round.draws} == {None}


def test_the_camera_offers_the_value_of_an_unread_card_and_its_loss_stops_nothing(stage):
    table = stage().start(seat1=10)
    table.draw("? 5C")
    table.signal(verdict(table, ["unsure", "confirmed"], proposal={"do": "card", "card": "KH"}))
    assert table.alerts["unread_card"].proposal == {"do": "card", "card": "KH"}
    table.signal(LinkStatus("camera", online=False))
    table.do("card", card="KH")
    assert (table.view.devices["camera"], table.calls()) == ("offline", {1: "pay initial 10"})
