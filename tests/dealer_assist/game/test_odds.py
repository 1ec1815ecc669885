from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from math import perm
from random import Random
from statistics import fmean, pstdev

import pytest
from hypothesis import given, settings

from dealer_assist.game.cards import DECK, RANKS, Card
from dealer_assist.game.layout import Drawn
from dealer_assist.game.money import Money
from dealer_assist.game.odds import exact_odds
from dealer_assist.game.payouts import outcome
from dealer_assist.game.presets import PRESETS, house_rules
from dealer_assist.game.wagers import Decision
from tests.dealer_assist.game.felt import SURRENDER, WAR, any_rules, deal, wager

UNIT = Money(1_00)


def odds(preset="macau", **settings):
    return exact_odds(house_rules(preset, **settings))


def percent(figure, places=4):
    return f"{float(figure) * 100:.{places}f}"


@pytest.mark.parametrize(
    ("decks", "edges"),
    [
        (1, "2.0648 2.4154 2.9412 35.2941 29.4118 23.5294"),
        (6, "2.3301 2.8771 3.6977 18.6495 11.2540 3.8585"),
        (8, "2.3398 2.8978 3.7349 17.8313 10.3614 2.8916"),
    ],
)
def test_the_known_house_edges(decks, edges):
    double, even = (odds(decks_per_shoe=decks, second_tie=pays) for pays in ("pays_double", "pays_even"))
    ties = [odds(decks_per_shoe=decks, tie_odds=pays).tie for pays in (10, 11, 12)]
    assert [percent(bet.edge) for bet in (double.war, even.war, double.surrender, *ties)] == edges.split()


def test_the_known_fractions():
    six = odds("pennsylvania")
    assert six.war.edge == Fraction(23138, 993023)
    assert (six.surrender.edge, six.tie.edge) == (Fraction(23, 622), Fraction(58, 311))
    assert six.war_tie.chances["win"] == Fraction(1181, 15965)
    assert f"{six.war.standard_deviation:.4f}" == "1.0576"
    assert odds("pennsylvania", decks_per_shoe=8).war.edge == Fraction(276706, 11826255)


def test_the_published_returns():
    six, eleven = odds("pennsylvania").war, odds("tie-eleven")
    assert (percent(six.return_on_staked, 2), percent(six.return_per_wager, 2)) == ("97.83", "97.67")
    assert percent(eleven.tie.return_per_wager, 2) == "88.75"
    assert percent(eleven.war.return_per_wager, 2) == "97.12"
    assert percent(eleven.war.return_on_staked, 2) == "97.32"
    assert percent(odds("tie-eleven", decks_per_shoe=8).war.return_on_staked, 2) == "97.30"


def test_what_is_not_offered_has_no_odds():
    bare = odds(surrender=False, tie_odds=0, tie_on_war=True)
    assert (bare.surrender, bare.tie, bare.war_tie, odds().war_tie) == (None, None, None, None)


@settings(max_examples=30)
@given(any_rules)
def test_every_wager_ends_somehow(rules):
    figures = exact_odds(rules)
    for bet in filter(None, (figures.war, figures.surrender, figures.tie, figures.war_tie)):
        assert sum(bet.chances.values()) == 1
        assert min(ending.chance for ending in bet.endings) >= 0


def every_round(rules, wagers, decision, cards=(), chance=Fraction(1)):
    """Each order of ranks that the round asks for, with its chance. Burns stay unseen, as at the table."""
    dealt = deal(rules, wagers, [Drawn(*numbered) for numbered in enumerate(cards)], {1: decision})
    if dealt.layout.finished or len(dealt.layout.deals) == 2:
        yield dealt, chance
    elif not dealt.layout.due[0].face_up:
        yield from every_round(rules, wagers, decision, (*cards, None), chance)
    else:
        seen = Counter(card.rank for card in cards if card)
        for rank in RANKS:
            next_up = Fraction(4 * rules.decks_per_shoe - seen[rank], rules.cards_per_shoe - seen.total())
            yield from every_round(rules, wagers, decision, (*cards, Card(rank + "S")), chance * next_up)


def enumerated(rules, decision):
    """The chance of each ending of each wager, by the real round code. Repeated wars stop at the first."""
    endings = defaultdict(Counter)
    for dealt, chance in every_round(rules, {1: wager(1, 1 if rules.tie_odds else 0)}, decision):
        main = [paid for paid in dealt.settled if paid.wager in ("initial", "war")]
        net, staked = sum(paid.net.cents for paid in main), sum(paid.stake.cents for paid in main)
        end = outcome(rules, dealt.layout, 1, decision)
        endings["initial"][end, Fraction(net, 100), Fraction(staked, 100)] += chance
        for paid in set(dealt.settled) - set(main):
            end = "win" if paid.action == "pay" else "lose"
            endings[paid.wager][end, Fraction(paid.net.cents, 100), 1] += chance
    return endings


def by_formula(bet):
    return (
        {(ending.outcome, ending.net, ending.staked): ending.chance for ending in bet.endings} if bet else {}
    )


@pytest.mark.parametrize(
    "rules",
    [
        *map(house_rules, PRESETS),
        house_rules(decks_per_shoe=8, tie_odds=12),
        house_rules("macau", decks_per_shoe=16, war_burn_at="every_card", burn_each_round=1, surrender=False),
    ],
    ids=lambda rules: f"{rules.preset}-{rules.decks_per_shoe}",
)
def test_every_possible_round_agrees_with_the_formulas(rules):
    figures = exact_odds(rules)
    at_war = enumerated(rules, Decision("war", UNIT) if rules.offers_war_tie else WAR)
    assert at_war["initial"] == by_formula(figures.war)
    assert at_war["tie"] == by_formula(figures.tie)
    wars = at_war["war_tie"].total()
    assert {end: chance / wars for end, chance in at_war["war_tie"].items()} == by_formula(figures.war_tie)
    if rules.surrender:
        assert enumerated(rules, SURRENDER)["initial"] == by_formula(figures.surrender)


def test_repeated_wars_agree_with_every_possible_round_through_the_first_war():
    rules = house_rules("macau", second_tie="war_again")
    formula, counted = by_formula(exact_odds(rules).war), enumerated(rules, WAR)["initial"]
    still_tied = counted.pop(("tie", 0, 0))
    assert counted == {end: chance for end, chance in formula.items() if end[2] <= 2}
    assert still_tied == sum(chance for (_, _, staked), chance in formula.items() if staked > 2)


@pytest.mark.parametrize("decks", [1, 2])
def test_long_runs_of_wars_agree_with_a_recursion_over_the_ranks_left(decks):
    @cache
    def all_tie(left, deals):
        if not deals:
            return 1
        return sum(
            Fraction(perm(cards, 2), perm(sum(left), 2))
            * all_tie(tuple(sorted((*left[:rank], cards - 2, *left[rank + 1 :]))), deals - 1)
            for rank, cards in enumerate(left)
            if cards
        )

    endings = odds(decks_per_shoe=decks, second_tie="war_again").war.endings
    for wars in range(1, 13):
        that_long = sum(ending.chance for ending in endings if ending.staked > wars)
        assert that_long == all_tie((4 * decks,) * 13, wars)


def test_repeated_wars_cost_what_surrender_does():
    for decks in (1, 6, 16):
        figures = odds(decks_per_shoe=decks, second_tie="war_again")
        assert figures.war.edge == figures.surrender.edge


def test_repeated_wars_agree_with_dealt_rounds():
    """Every round here opens with a tie, since the wars are all that is in question."""
    rules, shuffler = house_rules("home", second_tie="war_again"), Random(1)
    rest = [card for card in DECK if card not in ("7D", "7C")]
    nets, stakes = [], []
    for _ in range(10_000):
        cards = [Card("7D"), Card("7C"), *shuffler.sample(rest, 35)]
        dealt = deal(rules, {1: wager(1)}, [Drawn(*numbered) for numbered in enumerate(cards)], {1: WAR})
        assert dealt.layout.finished
        nets.append(dealt.net().cents / 100)
        stakes.append(sum(paid.stake.cents for paid in dealt.settled) / 100)

    war, tie = exact_odds(rules).war, Fraction(3, 51)
    untied = 1 - tie
    expected = (-war.edge / tie, (war.variance + war.edge**2 - untied) / tie, (war.staked - untied) / tie)
    for sample, exact in zip((nets, [net**2 for net in nets], stakes), expected, strict=True):
        assert fmean(sample) == pytest.approx(float(exact), abs=3 * pstdev(sample) / len(sample) ** 0.5)
