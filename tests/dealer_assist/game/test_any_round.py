"""What holds for every round, under every rule set."""

from collections import Counter
from itertools import count
from random import Random
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from dealer_assist.game.cards import SUITS, Card
from dealer_assist.game.layout import Drawn
from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.payouts import net
from dealer_assist.game.rules import MOST_SEATS, Rules
from dealer_assist.game.wagers import Decision, Wager
from tests.dealer_assist.game.felt import SURRENDER, WAR, any_rules, deal

stakes = st.integers(1, 1_000_00).map(Money)
seeds = st.integers(0, 2**32)


class Played(NamedTuple):
    rules: Rules
    wagers: dict[int, Wager]
    cards: list[Drawn]
    decisions: dict[int, Decision]


def decisions(rules):
    choices = [st.just(WAR)]
    if rules.surrender:
        choices.append(st.just(SURRENDER))
    if rules.offers_war_tie:
        choices.append(st.builds(Decision, st.just("war"), stakes))
    return st.one_of(choices)


@st.composite
def rounds(draw, rulings=(None,)):
    """A finished round. Only three ranks are dealt, so that wars and second ties are common."""
    rules, shoe = draw(any_rules), Random(draw(seeds))
    ties = st.just(ZERO) | stakes if rules.tie_odds else st.just(ZERO)
    wager = st.builds(Wager, stakes, ties, st.just(ZERO) | stakes)
    if rules.tie_alone and rules.tie_odds:
        wager |= st.builds(Wager, tie=stakes)
    wagers = draw(st.dictionaries(st.integers(1, MOST_SEATS), wager, min_size=1))
    played, ids = Played(rules, wagers, [], {}), count()
    while not (layout := deal(*played).layout).finished:
        played.decisions.update({seat: draw(decisions(rules)) for seat in layout.deciding})
        for _ in layout.due:
            card = Card(shoe.choice("2TA") + shoe.choice(SUITS))
            played.cards.append(Drawn(next(ids), card, shoe.choice(rulings)))
    return played


@settings(max_examples=200)
@given(rounds(rulings=(None, None, None, "burn", "dealt", "discard", "spare")))
def test_a_ruled_card_lies_as_it_was_ruled_and_only_the_last_cards_are_held(played):
    places = deal(*played).layout.places
    face_up = [place for place in places.values() if place.face_up]
    assert len(face_up) == len(set(face_up))
    last_face_up = max(number for number, place in places.items() if place.face_up)
    for card in played.cards:
        if card.id not in places:
            assert card.id > last_face_up
        elif card.ruling in ("burn", "discard", "dealt"):
            assert places[card.id].face_up == (card.ruling == "dealt")


@settings(max_examples=300)
@given(rounds(), st.data())
def test_what_holds_for_every_round(played, data):
    """In one test, since making up a round takes far longer than checking it."""
    every_drawn_card_has_exactly_one_place(played)
    chips_are_conserved(played)
    suits_never_matter(played, data.draw(seeds))
    the_value_of_a_burned_card_never_matters(played)
    one_seats_choice_never_changes_anothers_first_deal(played, data)
    a_later_card_never_moves_an_earlier_one_or_undoes_a_payout(played, data)


def every_drawn_card_has_exactly_one_place(played):
    layout = deal(*played).layout
    assert list(layout.places) == [card.id for card in played.cards]
    expected = Counter((number, seat) for number, seats in enumerate(layout.deals) for seat in (*seats, None))
    assert Counter((place.deal, place.seat) for place in layout.places.values() if place.face_up) == expected
    assert not deal(*played._replace(cards=played.cards[:-1])).layout.finished


def chips_are_conserved(played):
    """A dealer who moves chips card by card ends with the tray that the payouts account for."""
    rules, wagers, cards, chosen = played
    dealt = deal(*played)
    face_up = {
        (at.deal, at.seat): cards[id].card.strength for id, at in dealt.layout.places.items() if at.face_up
    }
    for seat, wager in wagers.items():
        leads = [mine - face_up[number, None] for (number, whose), mine in face_up.items() if whose == seat]
        decision = chosen.get(seat, WAR)
        down, back = _ride(rules, wager.initial.cents, leads, decision)
        for stake, lead in zip((wager.tie.cents, decision.tie.cents), leads, strict=False):
            down, back = down + stake, back + (0 if lead else stake * (rules.tie_odds + 1))
        tip_down, tip_back = _ride(rules, wager.for_dealer.cents, leads, decision)

        assert sum(paid.stake.cents for paid in dealt.settled if paid.seat == seat) == down + tip_down
        assert dealt.net(seat).cents == back - down
        assert net(dealt.settled, seat, for_dealer=True).cents == tip_back - tip_down


def _ride(rules, stake, leads, decision):
    """The cents that one Initial Wager takes out of a player's hand, and the cents that come back."""
    down, wars = stake * len(leads), len(leads) - 1
    if decision == SURRENDER:
        chip = rules.smallest_chip.cents
        return down, min(
            stake, next(back for back in count(stake // 2 // chip * chip, chip) if 2 * back >= stake)
        )
    if leads[-1] < 0:
        return down, 0
    return down, down + stake * (2 if leads[-1] == 0 and rules.second_tie == "pays_double" else max(wars, 1))


def suits_never_matter(played, seed):
    suit = Random(seed).choice
    resuited = [drawn._replace(card=Card(drawn.card.rank + suit(SUITS))) for drawn in played.cards]
    assert deal(*played._replace(cards=resuited)) == deal(*played)


def the_value_of_a_burned_card_never_matters(played):
    dealt = deal(*played)
    hidden = [
        card if dealt.layout.places[card.id].face_up else card._replace(card=None) for card in played.cards
    ]
    assert deal(*played._replace(cards=hidden)) == dealt


def one_seats_choice_never_changes_anothers_first_deal(played, data):
    undecided = deal(*played._replace(decisions={}))
    otherwise = {seat: data.draw(decisions(played.rules)) for seat in played.decisions}
    for dealt in (deal(*played), deal(*played._replace(decisions=otherwise))):
        assert dealt.layout.deals[0] == undecided.layout.deals[0]
        first_deal = [paid for paid in dealt.settled if paid.wager == "tie" or paid.seat not in otherwise]
        assert first_deal == list(undecided.settled)


def a_later_card_never_moves_an_earlier_one_or_undoes_a_payout(played, data):
    so_far = deal(*played._replace(cards=played.cards[: data.draw(st.integers(0, len(played.cards)))]))
    in_the_end = deal(*played)
    assert so_far.layout.places.items() <= in_the_end.layout.places.items()
    assert set(so_far.settled) <= set(in_the_end.settled)
