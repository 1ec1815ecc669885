"""Commands and cards in any order at all, sensible or not. The soak run covers the orders that people use."""

import json
import random
from collections import Counter

import pytest

from dealer_assist.game.money import ZERO, total
from dealer_assist.reports.books import Books
from dealer_assist.reports.results import results
from dealer_assist.table.api.signals import CoverCardOut, LinkStatus
from dealer_assist.table.handlers import pins
from tests.dealer_assist.reports.books import rounds_in
from tests.staged import APPROVED, FLOOR, replayed_whole

# Few ranks, so that ties and wars are common.
CARDS = [rank + suit for rank in "789" for suit in "CDHS"]


def any_rules(rng):
    return {
        "preset": "macau",
        "decks_per_shoe": rng.choice([1, 6]),
        "shuffle": rng.choice(["batches", "hand", "continuous"]),
        "cover_card": rng.random() < 0.7,
        "second_tie": rng.choice(["pays_double", "pays_even", "war_again"]),
        "war_burn": rng.choice([0, 1, 3]),
        "war_burn_at": rng.choice(["once", "players_and_dealer", "every_card"]),
        "war_order": rng.choice(["players_first", "dealer_first"]),
        "burn_each_round": rng.choice([0, 0, 1]),
        **{setting: rng.random() < 0.6 for setting in ("surrender", "tie_on_war", "tie_alone")},
    }


def any_move(rng, table):
    view, seat, card = table.view, rng.randint(1, 3), rng.choice(CARDS)
    draws = [
        draw.draw
        for draw in (*(view.round.draws if view.round else ()), *view.held_cards, *view.burned_cards)
    ]
    draw = rng.choice(draws or [1])
    wager = {"seat": seat, "initial": rng.choice([0, 5, 25]), "tie": rng.choice([0, 0, 5])}
    choice = {"seat": seat, "choice": rng.choice(["war", "surrender"]), "tie": rng.choice([0, 0, 5])}
    fixes = {
        "correct_wager": wager,
        "skip_seat": {"seat": seat},
        "correct_decision": choice,
        "change_card": {"draw": draw, "card": card},
        "insert_card": {"before": rng.choice([draw, None]), "card": rng.choice([card, None])},
        "remove_card": {"draw": draw, "cover_card": rng.random() < 0.1},
        "discard_card": {"draw": draw},
        "correct_burns": {"burned": rng.sample(draws, min(len(draws), rng.randint(0, 3)))},
        "void_round": {},
    }
    verb = rng.choice(list(fixes))
    if rng.random() < 0.25:
        several = [{"do": each, **fixes[each]} for each in rng.sample(sorted(fixes), 2)]
        verb, fixes["correct"] = "correct", {"fixes": several}
    back = view.round.number - rng.randint(1, 2) if view.round and rng.random() < 0.2 else 0
    signed = APPROVED if rng.random() < 0.7 else {}
    paid = rng.choice([None, "nothing", "not_yet", "screen", "felt", {"1": "felt", "2": "screen"}])
    fix = fixes[verb] | ({"round": back} if back > 0 else {}) | signed | {"paid": paid}
    moves = [
        (30, lambda: table.draw(card)),
        (2, lambda: table.draw("?")),
        (4, lambda: table.ask("card", card=card)),
        (
            5,
            lambda: table.ask(
                "wager", **wager, for_dealer=rng.choice([0, 0, 5]), approver=signed.get("approver")
            ),
        ),
        (8, lambda: table.ask("decide", **choice)),
        (12, lambda: correct(table, verb, fix)),
        (4, lambda: table.ask(rng.choice(["deal", "confirm_felt", "all_to_war", "calls_done"]))),
        (3, lambda: table.ask(rng.choice(["burn", "rebet", "undo_wager", "reshuffle", "cover_card"]))),
        (4, lambda: table.ask("undo")),
        (1, lambda: table.ask("move_wager", seat=rng.randint(1, 4), to=rng.randint(1, 4))),
        (5 if view.phase == "no_shoe" else 0.2, lambda: table.ask("load_shoe", discard=rng.random() < 0.5)),
        (3, lambda: table.wait(seconds=rng.choice([1, 10]))),
        (0.3, lambda: table.ask("seats_only", on=rng.random() < 0.3)),
        (
            0.3,
            lambda: table.signal(
                rng.choice([CoverCardOut(), LinkStatus("shoe", False), LinkStatus("shoe", True)])
            ),
        ),
        (0.3, lambda: table.ask("sign_in", badge=rng.choice(["practice", "relief"]))),
        (0.2, lambda: table.reconfigure(rules=any_rules(rng))),
    ]
    weights, acts = zip(*moves, strict=True)
    rng.choices(acts, weights)[0]()


def any_credit(rng, table):
    seat, amount = rng.randint(1, 3), rng.choice([0, 25, 100, 100, 500])
    number = rng.choice([marker.number for marker in table.view.markers] or [1])
    moves = [
        (3, "rate_player", {"seats": [seat], "player": rng.choice(["A", "B", None]), "chips_out": amount}),
        (1, "correct_chips", {"seat": seat, "chips_in": amount}),
        (4, "marker", {"seat": seat, "amount": amount}),
        (3, "repay_marker", {"number": number, "amount": amount}),
        (1, "pass_marker", {"number": number}),
        (1, "void_slip", {"slip": "marker", "number": number, "reason": "keyed twice"}),
    ]
    _, verb, fields = rng.choices(moves, [weight for weight, _, _ in moves])[0]
    if table.ask(verb, **fields, approver=FLOOR).refusal is None:
        if verb == "marker":
            table.owed[len(table.owed) + 1] = amount
        elif verb == "repay_marker":
            table.owed[number] -= amount
        elif verb in ("pass_marker", "void_slip"):
            table.owed[number] = 0


def correct(table, verb, fix):
    """A preview changes nothing, turns no card over, and shows just what the correction then does."""
    before = table.table.state
    hidden = {draw.id for draw in on_the_table(before) if draw.seal}
    previewed = table.ask(verb, preview=True, **fix)
    assert table.table.state == before
    if previewed.preview and previewed.preview.round:
        assert not [draw for draw in previewed.preview.round.draws if draw.draw in hidden and draw.card]
    allowed = previewed.preview is not None and ("approver" in fix or not previewed.preview.needs_floor)
    assert (table.ask(verb, **fix).refusal is None) == allowed
    if allowed:
        compare(table, previewed.preview, before)


def compare(table, preview, before):
    view, after = table.view, table.table.state
    doubt = table.alerts.get("check_felt")
    assert (preview.held, preview.doubt) == (view.held, doubt and doubt.cause)
    assert after.play.last_round <= before.play.last_round
    if not (shown := preview.round):
        assert after.play.round == before.play.round
        return
    made = table.do("recall", round=shown.number).recall
    assert [(card.draw, card.place) for card in made.draws] == [
        (card.draw, card.place) for card in shown.draws
    ]
    if any(hand.net is None for hand in shown.hands):
        return
    table.compared += 1
    assert (made.settled, made.void, made.draws) == (shown.settled, shown.void, shown.draws)
    nets = {hand.seat: hand.net for hand in made.hands if hand.net}
    assert nets == {hand.seat: hand.net for hand in shown.hands if hand.net}
    live = next((round for round in (view.round, *view.outstanding) if round.number == shown.number), None)
    if not (live and live.withheld):
        assert (table.calls(live) if live else {}) == table.calls(shown)


def on_the_table(state):
    return [*(state.play.round.draws if state.play.round else ()), *state.play.held, *state.play.burned]


@pytest.mark.parametrize("seed", range(5))
def test_the_record_holds_whatever_is_thrown_at_it(stage, monkeypatch, seed):
    monkeypatch.setattr(pins, "_matches", lambda *_: True)
    rng, floors_rng = random.Random(seed), random.Random(f"floor {seed}")
    table = stage(rules=any_rules(rng), table={"quiet_seconds": rng.choice([0, 3]), "late_change_limit": 10})
    table.do("add_staff", badge="relief", name="Relief", role="dealer", approver=FLOOR)
    table.compared, table.owed = 0, {}
    for _ in range(500):
        any_move(rng, table)
        if floors_rng.random() < 0.15:
            any_credit(floors_rng, table)
        state = table.table.state
        ids = [draw.id for draw in on_the_table(state)]
        assert len(ids) == len(set(ids))
        assert state.shoe.burns_due >= 0
        listed = {marker.number: marker.owed.cents / 100 for marker in table.view.markers}
        assert listed == {number: owed for number, owed in table.owed.items() if owed}
        # A correction that turns a card over leaves any later cards held until the felt is checked.
        if (layout := state.layout) and not (state.play.doubt and state.play.held):
            assert not layout.finished
            assert layout.places == {draw.id: draw.place for draw in state.play.round.draws}

    books = Books.of(table.table.record.journal)
    rounds = rounds_in(books)
    assert len(rounds) > 3
    assert table.compared > 3
    assert table.owed
    assert replayed_whole(table.table.record) == table.table.state
    assert list(results(books)) == [table.settled[number] for number in sorted(table.settled)]
    reopened = table.table.state.play.open_round
    settled = [round for round in rounds if not (reopened and reopened.number == round.number)]
    assert max(Counter(draw.id for round in settled for draw in round.draws).values(), default=1) == 1
    for round in (round for round in settled if not round.void):
        layout = round.layout(table.table.state.house.rules_of(round))
        assert layout.finished
        assert layout.places == {draw.id: draw.place for draw in round.draws}

    gains = (entry.data["gains"].values() for entry in table.entries("round_settled"))
    booked = total(ZERO.parse(gain) for by_seat in gains for gain in by_seat)
    assert booked == total(seat.net for line in table.settled.values() for seat in line.seats)

    placed = [entry.data for entry in table.entries("card_placed")]
    assert all(data["place"]["kind"] in ("seat", "dealer") for data in placed if "card" in data)
    assert '"salt"' not in json.dumps(table.said)
