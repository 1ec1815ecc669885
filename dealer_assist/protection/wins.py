"""A table or a player that wins, or loses, far more than the odds allow.

A round weighs `tilt * net - log E[exp(tilt * net)]`, the expectation being over every way that its own
wagers could have ended. So a Tie Wager's rare large win and one large wager among small ones count for what
they are, as they would not in a normal approximation. Seats face the same dealer's card, so they tend to win
together: they are taken as independent only once that card is given.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp, log, prod

from dealer_assist.game.cards import RANKS
from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.game.notation import Notation, smallest_unit
from dealer_assist.game.odds import WagerOdds, exact_odds
from dealer_assist.game.rules import Rules
from dealer_assist.protection.evidence import NO_STRETCH, Stretch, heaviest_stretch
from dealer_assist.protection.facts import Concern, RoundRef, Rounds, SeatRound, refs, rounds_by, worded

ONCE_IN = 1_000_000
"""Rounds, of each table and each player: about two years of a table that never closes."""
ROUNDS_TO_REVIEW = 20

# For each cent. A tilt sees best at stakes near its inverse, so these span wagers from 1 to 100,000,000,000.
# There are three to each power of ten, so the same play in thousands or in millions meets the same tilts.
_TILTS = [way * 10 ** (-thirds / 3) for way in (1, -1) for thirds in range(4, 44)]
_ENOUGH = log(ONCE_IN * len(_TILTS))
# Steeper than this, a tilt sees nothing but unbroken runs, which the one before it sees as well.
_STEEPEST = 6
_NEGLIGIBLE = 1e-12

_Endings = tuple[tuple[float, float], ...]
"""The chance and the net of each."""


@dataclass(frozen=True, eq=False)
class _Game:
    """The exact odds of a rule set, as floats."""

    tie_chance: float
    tie_odds: int
    after_a_tie: tuple[_Endings, ...]
    """The Initial Wager's endings, for each choice that a tied seat has."""
    war_tie: _Endings
    edges: tuple[float, ...]
    """On the Initial Wager, the Tie Wager and the Tie Wager on the war."""


_Stakes = tuple[_Game, tuple[tuple[int, int, int], ...]]
"""A round's game, and each seat's three wagers in cents."""


def unlikely_wins(seats: Sequence[SeatRound], notation: Notation) -> Iterator[Concern]:
    staked = [seat for seat in seats if not seat.void and (seat.initial or seat.tie)]
    for table, rounds in rounds_by(lambda seat: seat.table, staked).items():
        if stretch := _unlikely(rounds):
            subject = f"table {table}"
            yield Concern(
                "table_win", subject, _sentence(subject, stretch, -1, notation), _to_review(stretch)
            )
    for player, rounds in rounds_by(lambda seat: seat.played_by, staked).items():
        if stretch := _unlikely(rounds):
            subject = str(player)
            yield Concern(
                "player_win", subject, _sentence(subject, stretch, 1, notation), _to_review(stretch)
            )


def _unlikely(rounds: Rounds) -> Rounds:
    """The stretch that luck explains least, or nothing if luck explains them all."""
    stakes, nets = [_stakes(seats) for seats in rounds], [_net(seats).cents for seats in rounds]
    luck = [net - _expected(staked) for net, staked in zip(nets, stakes, strict=True)]
    best, worst = heaviest_stretch(luck).weight, -heaviest_stretch(-each for each in luck).weight
    smallest = min(sum(map(sum, wagers)) for _, wagers in stakes)

    def heaviest(tilt: float) -> Stretch:
        par = {staked: _par(staked, tilt) for staked in set(stakes)}
        return heaviest_stretch(tilt * net - par[staked] for net, staked in zip(nets, stakes, strict=True))

    # No stretch weighs more than its tilt times its luck, which spares most of the work.
    tilts = (t for t in _TILTS if max(t * best, t * worst) >= _ENOUGH and abs(t) * smallest <= _STEEPEST)
    stretch = max(map(heaviest, tilts), default=NO_STRETCH)
    return rounds[stretch.start : stretch.stop] if stretch.weight >= _ENOUGH else []


def _par(stakes: _Stakes, tilt: float) -> float:
    """log E[exp(tilt * net)] for a whole round."""
    game, wagers = stakes
    scales, by_dealer_rank = zip(*(_seat_par(game, wager, tilt) for wager in wagers), strict=True)
    together: float = sum(map(prod, zip(*by_dealer_rank, strict=True))) / len(RANKS)
    return log(together) + float(sum(scales))


@lru_cache(maxsize=4096)
def _seat_par(game: _Game, wagers: tuple[int, int, int], tilt: float) -> tuple[float, list[float]]:
    """E[exp(tilt * net)] against each rank of the dealer's, over a factor whose logarithm comes first."""
    initial, tie, war_tie = (tilt * cents for cents in wagers)
    # The seat is credited with whichever choice would make this round count for least.
    tied = tie * game.tie_odds + max(_log_mean(endings, initial) for endings in game.after_a_tie)
    won, lost = initial - tie, -initial - tie
    scale = max(won, lost, tied)
    other_rank, last = (1 - game.tie_chance) / (len(RANKS) - 1), len(RANKS) - 1
    win, lose, draw = exp(won - scale), exp(lost - scale), exp(tied - scale)
    means = [other_rank * ((last - n) * win + n * lose) + game.tie_chance * draw for n in range(len(RANKS))]
    return scale + _log_mean(game.war_tie, war_tie), means


def _log_mean(endings: _Endings, tilt: float) -> float:
    scale = max(tilt * net for _, net in endings)
    return scale + log(sum(chance * exp(tilt * net - scale) for chance, net in endings))


@lru_cache(maxsize=64)
def _game(rules: Rules) -> _Game:
    odds = exact_odds(rules)
    tie = 1 - odds.war.chances["win"] - odds.war.chances["lose"]

    def after_a_tie(wager: WagerOdds) -> _Endings:
        tied = (each for each in wager.endings if each.outcome not in ("win", "lose"))
        return tuple(
            (float(each.chance / tie), float(each.net)) for each in tied if each.chance > _NEGLIGIBLE
        )

    war_tie = odds.war_tie.endings if odds.war_tie else ()
    return _Game(
        tie_chance=float(tie),
        tie_odds=rules.tie_odds,
        after_a_tie=tuple(after_a_tie(wager) for wager in (odds.war, odds.surrender) if wager),
        war_tie=tuple((float(each.chance), float(each.net)) for each in war_tie) or ((1.0, 0.0),),
        edges=tuple(float(wager.edge) if wager else 0.0 for wager in (odds.war, odds.tie, odds.war_tie)),
    )


def _stakes(seats: Sequence[SeatRound]) -> _Stakes:
    wagers = sorted((seat.initial.cents, seat.tie.cents, seat.war_tie.cents) for seat in seats)
    return _game(seats[0].rules), tuple(wagers)


def _expected(stakes: _Stakes) -> float:
    game, wagers = stakes
    return -sum(edge * cents for wager in wagers for edge, cents in zip(game.edges, wager, strict=True))


def _net(seats: Sequence[SeatRound]) -> Money:
    return total(seat.net for seat in seats)


def _sentence(subject: str, rounds: Rounds, side: int, notation: Notation) -> str:
    """`side` is 1 to speak of the players' money, and -1 of the house's."""
    net = total(map(_net, rounds)) * side
    unit = smallest_unit(notation.currency)
    expected = unit * round(sum(_expected(_stakes(seats)) for seats in rounds) / unit.cents) * side
    return (
        f"{subject[0].upper()}{subject[1:]} {'lost' if net < ZERO else 'won'} {worded(abs(net), notation)} "
        f"in {len(rounds):,} rounds, where the odds expect a {'loss' if expected < ZERO else 'win'} of "
        f"{worded(abs(expected), notation)}, and luck does that less than once in {ONCE_IN:,} rounds."
    )


def _to_review(rounds: Rounds) -> tuple[RoundRef, ...]:
    """Those that moved the most money the unlikely way."""
    players_ahead = sum(_net(seats).cents - _expected(_stakes(seats)) for seats in rounds) > 0
    return refs(sorted(rounds, key=_net, reverse=players_ahead)[:ROUNDS_TO_REVIEW])
