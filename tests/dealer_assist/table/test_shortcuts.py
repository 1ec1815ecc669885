"""A card's path cuts two corners for speed. Each must give just what the long way gives."""

from dealer_assist.table.model.state import State
from dealer_assist.table.storage.upgrades import read_event
from dealer_assist.table.views import rounds
from tests.staged import APPROVED


def test_an_event_changes_no_part_of_the_state_that_it_is_not_given_to(stage):
    table = stage(table={"card_checks": True}).start(seat1=(25, 5), seat3=20)
    table.draw("KH 5C KD")
    table.do("all_to_war")
    table.draw("2C 3C ? 9S 4D")
    table.do("void_round", **APPROVED)
    state = State()
    for entry in table.table.record.entries():
        event = read_event(entry)
        parts = [getattr(state, name).apply(event, entry.at) for name in State.__match_args__[1:-1]]
        state = state.apply(event, entry.at)
        assert state == State(state.clock, *parts, state.undo), entry.kind
    assert state == table.table.state


def test_a_hand_that_waits_for_the_dealers_card_is_shown_as_any_other(stage):
    table = stage(rules={"preset": "tie-eleven"}).start(seat1=(25, 5), seat2=(0, 5), seat3=90_000, seat4=10)
    table.do("deal")
    for card in ("KH", "?", "5C", "5D"):
        table.draw(card)
        house, round, hands = table.table.state.house, table.table.state.play.round, table.view.round.hands
        calls = table.table.state.calls.account(round)
        assert [rounds._hand(house, round, calls, hand.seat, hand.cards) for hand in hands] == list(hands)
    assert [(len(hand.cards), hand.out_of_limits) for hand in hands[1:3]] == [(1, False), (1, True)]
