"""From one look after another to the cards that lie at rest, at a table whose shoe reads nothing.

It has no pictures, I/O or clock of its own.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from math import inf

from dealer_assist.game.cards import Card
from dealer_assist.table.api.signals import CardsLying, LyingCard
from drivers.camera.calibration import Spot
from drivers.camera.expectation import Expectation, ExpectedCard
from drivers.camera.sweep import Sweep
from drivers.camera.tracks import SeenCard, Track, Tracks

UNSURE_SECONDS = 2
UNEXPLAINED_SECONDS = 3


class FeltAsShoe:
    def __init__(self) -> None:
        self._expected, self._tracks = Expectation(), Tracks()
        self._sweep = Sweep(0)
        """Follows the cards of the latest round that has had any."""
        self._left_over: set[tuple[Spot, str]] = set()
        """Older cards that were still on the felt when that round began."""
        self._next_left_over: set[tuple[Spot, str]] | None = None
        """Those that are still there as the next deal begins. None until it does."""
        self._excused: set[str] = set()
        """What lay there when a correction changed that round's cards. The screen may rightly lack these."""
        self._off_screen_since: dict[str, float] = {}
        self._unsure_since: dict[Spot, float] = {}
        self._taken = 0.0

    def expect(self, expected: Expectation) -> None:
        old, self._expected = self._expected, expected
        deal_is_only_touched = not (expected.cards or expected.settled) and self._next_left_over is None
        if expected.round != self._sweep.round and not deal_is_only_touched:
            self._go_on_to(expected.round)
        if expected.round == self._sweep.round:
            self._sweep.add((each.spot, str(each.card)) for each in expected.cards if each.card)
        if expected.void and not old.void:
            self._sweep.add(_placed(each.seen for each in self._tracks))
        if _corrects_the_cards(old, expected):
            self._excused |= {str(each.card) for each in old.cards}
            self._excused |= {each.seen.code for each in self._tracks}
        self._look_for_the_next_deal()

    def lose_sight(self) -> None:
        self._tracks, self._unsure_since, self._next_left_over = Tracks(), {}, None

    @property
    def in_question(self) -> set[Spot]:
        """Spots to read afresh even if they look unchanged, so that one reading is not counted twice."""
        return {each.seen.spot for each in self._tracks if not each.confirms(0)} | self._unsure_since.keys()

    def see(self, look: Sequence[SeenCard], occupied: Collection[Spot], taken: float) -> None:
        """`occupied` are the spots where a card lies, whether or not it can be read."""
        if not self._taken:
            # Nobody knows how long these have lain there, so none that the screen lacks may be dealt.
            on_screen = {each.card for each in self._expected.cards}
            self._left_over = set(_placed(each for each in look if each.code not in on_screen))
            self._sweep.add(_placed(look))
        self._tracks.follow(look, taken, keep_firm=False)
        self._sweep.see(look, taken)
        self._taken = taken
        read = {each.seen.spot for each in self._at_rest()}
        self._unsure_since = {
            spot: self._unsure_since.get(spot, taken) for spot in occupied if spot not in read
        }
        self._look_for_the_next_deal()
        self._off_screen_since = {
            code: self._off_screen_since.get(code, taken) for code in self._off_screen()
        }

    @property
    def lying(self) -> CardsLying:
        round, settled = self._expected.round, self._expected.settled
        unexplained = tuple(
            Card(code)
            for code, since in sorted(self._off_screen_since.items())
            if self._taken - since >= UNEXPLAINED_SECONDS
        )
        if self._next_left_over is not None:
            return CardsLying(round, settled, self._all_but(self._next_left_over), unexplained)
        cards = self._all_but(self._left_over) if round == self._sweep.round else ()
        return CardsLying(round, False, cards, unexplained)

    def _off_screen(self) -> set[str]:
        """The cards that lie there and that the screen lacks, unless they are just waiting for a key."""
        expected, lying = self._expected, [each.seen for each in self._at_rest()]
        is_waiting = self._next_left_over is not None if expected.settled else not expected.due
        if is_waiting or not expected.round:
            return set()
        if expected.settled and self._sweep.is_dealt_again:
            return {each.code for each in lying}
        lacking = _beyond(expected.cards, lying)
        # A war card can have the value of one that was taken away. Alone, it may be waiting for its turn.
        war_cards = [each for each in expected.cards if each.spot.war]
        at_war = _beyond(war_cards, (each for each in lying if each.spot.war))
        if expected.due and at_war.total() > 1:
            lacking |= at_war
        return lacking.keys() - self._excused

    def _go_on_to(self, round: int) -> None:
        if round < self._sweep.round:
            # A correction has taken a round back, so what lies there is the earlier one's.
            self._left_over = set()
        elif self._next_left_over is None:
            self._left_over = self._sweep.left_over(deal_began=inf)
        else:
            self._left_over = self._next_left_over
        self._sweep, self._excused = Sweep(round), set()
        self._sweep.add(self._left_over)

    def _look_for_the_next_deal(self) -> None:
        sweep, expected, self._next_left_over = self._sweep, self._expected, None
        if expected.round == sweep.round and not expected.settled:
            return
        new = [each for each in self._at_rest() if not sweep.had(each.seen.code)]
        if not sweep.has_begun:
            sweep.add(_placed(each.seen for each in new))
        elif sweep.is_done:
            laid = [each.times[0] for each in new if not each.seen.spot.war]
            # Once Deal is touched, a first card that cannot be read begins the deal too.
            laid += [] if expected.settled else [self._unsure_since[spot] for spot in self._unread()]
            self._next_left_over = sweep.left_over(deal_began=min(laid)) if laid else None

    def _all_but(self, left_over: set[tuple[Spot, str]]) -> tuple[LyingCard, ...]:
        values = {code for _, code in left_over}
        read = (each.seen for each in self._at_rest() if each.seen.code not in values)
        return (
            *(LyingCard(*seen.spot, Card(seen.code)) for seen in read),
            *(LyingCard(*spot, None) for spot in self._unread()),
        )

    def _unread(self) -> list[Spot]:
        return [spot for spot, since in self._unsure_since.items() if self._taken - since >= UNSURE_SECONDS]

    def _at_rest(self) -> list[Track]:
        """Those in the last look, oldest first. Of two values read in one place, the later stands."""
        sure = [
            each
            for each in self._tracks
            if each.confirms(0) and "?" not in each.seen.code and each.times[-1] == self._taken
        ]
        return [each for each in sure if not self._tracks.is_contradicted(each)]


def _corrects_the_cards(old: Expectation, new: Expectation) -> bool:
    """Whether a correction has voided the round, or changed a card that was on the screen."""
    has_changed = new.cards[: len(old.cards)] != old.cards or new.void != old.void
    return new.corrected and new.round <= old.round and has_changed


def _beyond(on_screen: Iterable[ExpectedCard], lying: Iterable[SeenCard]) -> Counter[str]:
    return Counter(each.code for each in lying) - Counter(str(each.card) for each in on_screen)


def _placed(cards: Iterable[SeenCard]) -> list[tuple[Spot, str]]:
    return [(each.spot, each.code) for each in cards]
