"""Corrections and voids that gather on one dealer with one player.

There are no exact odds of a mistake, so a pair is measured against the dealer with other players and the
player with other dealers, whichever has more. A clumsy dealer or a fussy player is then no concern by
themselves.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from math import log

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.game.notation import Notation
from dealer_assist.protection.evidence import heaviest_stretch
from dealer_assist.protection.facts import (
    Concern,
    Player,
    RoundRef,
    Rounds,
    SeatRound,
    refs,
    rounds_by,
    worded,
)

ONCE_IN = 50_000
"""Rounds that a dealer and a player spend together, if their usual rate is judged rightly."""

# One round in so many is taken to need correcting until more are seen to, and no pair is held to fewer.
_USUALLY_ONE_IN = 100
# How many times the usual odds of a correction a crooked pair is taken to have.
_CROOKED = 10
# Two ways of counting are tried.
_ENOUGH = log(ONCE_IN * 2)

_Pair = tuple[str, Player]
_Counts = Callable[[Sequence[SeatRound]], bool]


def clustered_corrections(seats: Sequence[SeatRound], notation: Notation) -> Iterator[Concern]:
    pairs = rounds_by(lambda seat: (seat.dealer, seat.played_by), seats)
    # A void touches every seat, so voids made for one friend would also raise the dealer's usual rate.
    # So when gains are counted, other players' gains in those same rounds are left out of that rate.
    found = _clusters(pairs, _corrected, same_rounds_excuse=True)
    found |= _clusters(pairs, _gained, same_rounds_excuse=False)

    # Those voids would also flag everyone at the table, so report only the player who gained most often.
    reported: set[RoundRef] = set()
    for pair in sorted(found, key=lambda pair: (-sum(map(_gained, found[pair])), str(pair))):
        concern = _concern(*pair, found[pair], notation)
        if 2 * len(reported.intersection(concern.rounds)) <= len(concern.rounds):
            reported.update(concern.rounds)
            yield concern


def _concern(dealer: str, player: Player, rounds: Rounds, notation: Notation) -> Concern:
    corrected = [seats for seats in rounds if _corrected(seats)]
    gain = total(map(_gain, corrected))
    money = f", for a {'loss' if gain < ZERO else 'gain'} to the player of {worded(abs(gain), notation)}"
    evidence = (
        f"Dealer {dealer} corrected or voided {len(corrected):,} of {len(rounds):,} rounds with {player}"
        f"{money if gain else ''}, far more than is usual for either."
    )
    return Concern("clustered_corrections", f"dealer {dealer} with {player}", evidence, refs(corrected))


def _corrected(seats: Sequence[SeatRound]) -> bool:
    return any(seat.void or seat.correction_gain is not None for seat in seats)


def _gain(seats: Sequence[SeatRound]) -> Money:
    return total(seat.correction_gain for seat in seats if seat.correction_gain)


def _gained(seats: Sequence[SeatRound]) -> bool:
    return _gain(seats) > ZERO


def _clusters(
    pairs: dict[_Pair, Rounds], counts: _Counts, *, same_rounds_excuse: bool
) -> dict[_Pair, Rounds]:
    """The pairs with too many rounds that count, each with its worst stretch."""
    counted = {pair: refs(filter(counts, rounds)) for pair, rounds in pairs.items()}
    players_in = Counter(chain.from_iterable(counted.values()))
    played: Counter[str | Player] = Counter()
    marked: Counter[str | Player] = Counter()
    for pair, rounds in pairs.items():
        played.update(dict.fromkeys(pair, len(rounds)))
        marked.update(dict.fromkeys(pair, len(counted[pair])))

    found = {}
    for (dealer, player), rounds in pairs.items():
        own = counted[dealer, player]
        no_excuse = len(own) if same_rounds_excuse else sum(players_in[ref] for ref in own)
        usual = max(
            _rate(marked[dealer] - no_excuse, played[dealer] - len(rounds)),
            _rate(marked[player] - len(own), played[player] - len(rounds)),
        )
        par = log(1 + (_CROOKED - 1) * usual)
        stretch = heaviest_stretch(log(_CROOKED) * counts(seats) - par for seats in rounds)
        if stretch.weight >= _ENOUGH:
            found[dealer, player] = rounds[stretch.start : stretch.stop]
    return found


def _rate(marked: int, played: int) -> float:
    return max((marked + 1) / (played + _USUALLY_ONE_IN), 1 / _USUALLY_ONE_IN)
