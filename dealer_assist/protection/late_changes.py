"""Amounts changed after the cards, which keep turning out well for one player.

An honest slip ignores the cards, so it favours the player as often as a wager of the difference would
win. That is about half the time for an Initial Wager, but 1 time in 13 for a Tie Wager added, and 12 in 13
for one taken off. Merely counting who gained would accuse every dealer who clears a carried Tie Wager.
A sensor that misreads a stack, or lags, ignores the cards too. So late bets are weighed in the same way.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import log
from operator import attrgetter

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.game.notation import Notation
from dealer_assist.game.odds import exact_odds
from dealer_assist.game.rules import Rules
from dealer_assist.protection.evidence import heaviest_stretch
from dealer_assist.protection.facts import (
    Concern,
    LateChange,
    Player,
    RoundRef,
    Rounds,
    SeatRound,
    refs,
    rounds_by,
    worded,
)

ONCE_IN = 250
"""Late changes for one player, who seldom has more than a few in a day."""
LOWERED_ONCE_IN = 10_000
"""Rounds in which one dealer lowered a carried amount, as some do many times in a day."""

# The share of the changes that are made with an eye on the cards: nearly all, or some among honest ones.
_CROOKED = (0.95, 0.6)

_ChangeOf = Callable[[SeatRound], LateChange | None]


def favourable_late_changes(seats: Sequence[SeatRound], notation: Notation) -> Iterator[Concern]:
    for player, what, rounds in _favourable(seats, attrgetter("late"), notation):
        yield Concern("late_changes", str(player), f"Wagers changed after the cards favoured {what}.", rounds)


def favourable_late_bets(seats: Sequence[SeatRound], notation: Notation) -> Iterator[Concern]:
    """The table kept each wager, but a player who keeps trying is waiting for a dealer who pays the felt."""
    for player, what, rounds in _favourable(seats, attrgetter("late_bet"), notation):
        yield Concern("late_bets", str(player), f"Late bets would have favoured {what}.", rounds)


def lowered_losing_wagers(seats: Sequence[SeatRound], notation: Notation) -> Iterator[Concern]:
    """A loss that is made smaller on the screen leaves chips in the tray that nobody would miss."""
    lowered = [seat for seat in seats if seat.lowered_by and seat.late and seat.late.gain and not seat.void]
    for dealer, rounds in rounds_by(attrgetter("lowered_by"), lowered).items():
        if suspect := _suspect(rounds, attrgetter("late"), LOWERED_ONCE_IN):
            lost = [each for each in suspect if _favoured(_changes(each, attrgetter("late")))]
            taken_off = total(seat.late.gain for each in lost for seat in each if seat.late)
            evidence = (
                f"Dealer {dealer} lowered carried wagers in {len(suspect):,} rounds, and in {len(lost):,} "
                f"they had lost. That took {worded(taken_off, notation)} off the win from the cards."
            )
            yield Concern("lowered_wagers", f"dealer {dealer}", evidence, refs(lost))


def _changes(round: Sequence[SeatRound], change_of: _ChangeOf) -> list[LateChange]:
    return list(filter(None, map(change_of, round)))


def _suspect(rounds: Rounds, change_of: _ChangeOf, once_in: int) -> Rounds:
    """The worst stretch of them, if luck would give one as bad at most once in so many rounds."""
    stretch = max(
        heaviest_stretch(_weight(each[0].rules, _changes(each, change_of), crooked) for each in rounds)
        for crooked in _CROOKED
    )
    return rounds[stretch.start : stretch.stop] if stretch.weight >= log(once_in * len(_CROOKED)) else []


def _favourable(
    seats: Sequence[SeatRound], change_of: _ChangeOf, notation: Notation
) -> Iterator[tuple[Player, str, tuple[RoundRef, ...]]]:
    """Each player whom those changes favour too often, with the evidence and the rounds to review."""
    changed = [seat for seat in seats if (late := change_of(seat)) and late.gain and not seat.void]
    for player, rounds in rounds_by(lambda seat: seat.played_by, changed).items():
        if not (suspect := _suspect(rounds, change_of, ONCE_IN)):
            continue
        favoured = [each for each in suspect if _favoured(_changes(each, change_of))]
        gain = total(late.gain for each in suspect for late in _changes(each, change_of))
        dealers = sorted({each[0].dealer for each in favoured})
        evidence = (
            f"{player} in {len(favoured):,} of {len(suspect):,} "
            f"rounds, for a {'loss' if gain < ZERO else 'gain'} of {worded(abs(gain), notation)} in all, "
            f"with {'dealers' if len(dealers) > 1 else 'dealer'} {', '.join(dealers)}"
        )
        yield player, evidence, refs(favoured)


def _favoured(changes: Sequence[LateChange]) -> bool:
    return all(late.gain > ZERO for late in changes)


def _weight(rules: Rules, changes: Sequence[LateChange], crooked: float) -> float:
    """A player's seats share the dealer's card, so a round counts once, by its least likely change."""
    if not _favoured(changes):
        return log(1 - crooked)
    chance = min(_chance_to_favour(rules, late.initial, late.tie) for late in changes)
    return log(1 - crooked + crooked / chance)


@lru_cache(maxsize=1024)
def _chance_to_favour(rules: Rules, initial: Money, tie: Money) -> float:
    """Given that it made a difference, for a seat that would go to war or surrender, whichever is kinder."""
    odds, chances = exact_odds(rules), []
    for wager in filter(None, (odds.war, odds.surrender)):
        favours = matters = 0.0
        for ending in wager.endings:
            on_the_tie = -1 if ending.outcome in ("win", "lose") else rules.tie_odds
            gain = initial.cents * ending.net + tie.cents * on_the_tie
            favours += float(ending.chance) * (gain > 0)
            matters += float(ending.chance) * (gain != 0)
        if favours:
            chances.append(favours / matters)
    # A change that the odds say cannot gain has gained some other way, such as by a surrender's rounding.
    return max(chances, default=1.0)
