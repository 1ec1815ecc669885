"""Rounds dealt through the real layout and payouts, and strategies for any rule set."""

from typing import NamedTuple, get_args

from hypothesis import strategies as st

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Drawn, Layout, lay_out
from dealer_assist.game.money import Money
from dealer_assist.game.payouts import Payout, net, payouts
from dealer_assist.game.presets import PRESETS, house_rules
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Decision, Wager

WAR, SURRENDER = Decision("war"), Decision("surrender")


class Round(NamedTuple):
    layout: Layout
    settled: tuple[Payout, ...]

    def net(self, seat=1):
        return net(self.settled, seat)

    @property
    def places(self):
        """In the order drawn: a seat's number, D for the dealer, b for a burn and x for a discard."""
        marks = {"dealer": "D", "burn": "b", "discard": "x"}
        return "".join(
            marks.get(place.kind, str(place.seat)) for _, place in sorted(self.layout.places.items())
        )


def wager(initial=0, tie=0, for_dealer=0):
    return Wager(Money.parse(initial), Money.parse(tie), Money.parse(for_dealer))


def draws(cards):
    """From text such as "7D 7C ? KS:discard", where ? is a card of unknown value and : adds a ruling."""
    words = (word.partition(":") for word in cards.split())
    return [
        Drawn(number, None if code == "?" else Card(code), ruling or None)
        for number, (code, _, ruling) in enumerate(words)
    ]


def deal(rules, wagers, cards, decisions=None):
    layout = lay_out(rules, wagers, decisions or {}, draws(cards) if isinstance(cards, str) else cards)
    return Round(layout, payouts(rules, wagers, decisions or {}, layout))


def _any_of(setting):
    return st.sampled_from(get_args(Rules.model_fields[setting].annotation))


any_rules = st.builds(
    house_rules,
    st.sampled_from(PRESETS),
    enforce_regulation=st.just(False),
    decks_per_shoe=st.integers(1, 16),
    shuffle=_any_of("shuffle"),
    cover_card=st.booleans(),
    card_hours=st.integers(0, 720),
    burn_new_shoe=st.integers(0, 10),
    burn_new_dealer=st.integers(0, 10),
    burn_each_round=st.integers(0, 10),
    surrender=st.booleans(),
    smallest_chip=st.sampled_from(["0.01", "0.25", "0.50", 1, 5]),
    war_burn=st.integers(0, 10),
    war_burn_at=_any_of("war_burn_at"),
    war_order=_any_of("war_order"),
    second_tie=_any_of("second_tie"),
    tie_odds=st.sampled_from([0, 1, 10, 11, 12, 100]),
    tie_on_war=st.booleans(),
    tie_alone=st.booleans(),
    points=st.booleans(),
    starting_stack=st.integers(0, 1000),
    session_rounds=st.integers(0, 100),
    session_minutes=st.sampled_from([0, 1, 2.5, 90]),
)
