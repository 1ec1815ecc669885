"""Sets what the camera read against what the screen says. It has no pictures, I/O or clock of its own.

The felt is read with no knowledge of the shoe's answer. Not seeing a card proves nothing, since a hand may
be over it: only a different card, at rest for several frames, is a mismatch.
"""

from collections.abc import Sequence
from typing import Any

from dealer_assist.table.api.signals import CardVerdict, FeltVerdict, Mark
from drivers.camera.calibration import Spot
from drivers.camera.expectation import Expectation, ExpectedCard
from drivers.camera.explanations import Explanation, explain
from drivers.camera.tracks import Leftovers, SeenCard, Track, Tracks, agree

LANDING_SECONDS = 2
"""A card has this long to be confirmed before it is marked unsure."""
PATIENCE_SECONDS = 20
"""The camera stops looking this long after the screen last changed."""
_GLANCE_SECONDS = 1
_LOOKS_TO_BE_SWEPT = 2


class Verifier:
    def __init__(self) -> None:
        self._expected = Expectation()
        self._changed_at = -float("inf")
        self._starting = True
        self._begin(Leftovers(), self._changed_at)

    def _begin(self, leftovers: Leftovers, now: float) -> None:
        self._leftovers, self._tracks = leftovers, Tracks()
        self._opened_at = self._laid_at = now
        self._drawn_at: dict[int, float] = {}
        self._confirmed: dict[ExpectedCard, Track] = {}
        self._looks_swept, self._over = 0, False

    def expect(self, expected: Expectation, now: float) -> None:
        old = self._expected
        if expected != old:
            if expected.round != old.round:
                # A lower number is a round given back by a correction: its cards are those on the felt.
                cleared = expected.round < old.round or self._looks_swept >= _LOOKS_TO_BE_SWEPT
                self._begin(Leftovers(() if cleared else self._last_known()), now)
            if (expected.cards, expected.settled) != (old.cards, old.settled):
                self._laid_at, self._over = now, False
            self._expected, self._changed_at = expected, now
            self._drawn_at = {dealt.draw: self._drawn_at.get(dealt.draw, now) for dealt in expected.cards}
            # A round that ended before the camera started may have left the felt long ago.
            self._over |= expected.void or (self._starting and expected.settled)
        self._starting = False

    def lose_sight(self) -> None:
        self._over |= self._expected.settled

    def wants_a_look(self, now: float) -> bool:
        since = now - self._changed_at
        unfinished = self._expected.due or bool(self._unconfirmed() or self._strays())
        return since < _GLANCE_SECONDS or (unfinished and not self._over and since < PATIENCE_SECONDS)

    @property
    def in_question(self) -> set[Spot]:
        """Spots to read afresh even if they look unchanged, so that one reading is not counted twice."""
        return {dealt.spot for dealt in self._unconfirmed()} | {track.seen.spot for track in self._strays()}

    @property
    def disputed(self) -> set[Spot]:
        return set(self._disputes())

    def see(self, look: Sequence[SeenCard], taken: float) -> None:
        """`taken` is no later than the moment at which the frame was."""
        look, settled = self._leftovers.sift(look), self._expected.settled
        if settled and (self._is_swept(look, taken) or self._over):
            return
        self._tracks.follow(
            [seen for seen in look if not self._was_moved(seen, look)], taken, keep_firm=settled
        )
        self._confirm()

    def verdict(self, now: float) -> FeltVerdict:
        disputes = self._disputes()
        text, proposal = self._explain(disputes) if disputes else (None, self._value_of_unread())
        cards = []
        for dealt in self._expected.cards:
            mark: Mark = "confirmed" if dealt in self._confirmed else "unsure"
            if mark == "unsure" and dealt.card and dealt.spot in disputes:
                mark = "mismatch"
            # With a proposal, send every card: the table drops it when any card sent with it changes.
            if mark != "unsure" or proposal or now - self._drawn_at[dealt.draw] >= LANDING_SECONDS:
                cards.append(CardVerdict(dealt.draw, dealt.place, dealt.card, mark))
        return FeltVerdict(self._expected.round, tuple(cards), text, proposal)

    def _last_known(self) -> list[tuple[Spot, str]]:
        said = [(dealt.spot, str(dealt.card)) for dealt in self._expected.cards if dealt.card]
        return said + [(seen.spot, seen.code) for seen in self._at_rest()]

    def _at_rest(self) -> list[SeenCard]:
        firm = (track for track in self._tracks if track.is_firm(self._opened_at))
        return [track.seen for track in {*firm, *self._confirmed.values()}]

    def _is_swept(self, look: Sequence[SeenCard], taken: float) -> bool:
        """Whether most of a finished round's cards have gone. Any others are then the next round's."""
        known = self._at_rest()
        if not known and (taken - self._laid_at > PATIENCE_SECONDS or self._is_bare(look, taken)):
            self._over = True
        left = sum(any(agree(each.code, seen.code) for seen in look) for each in known)
        if left > 1 or (left and self._looks_swept < _LOOKS_TO_BE_SWEPT):
            self._looks_swept = 0
        elif known:
            self._looks_swept += 1
        return 2 * left < len(known)

    def _is_bare(self, look: Sequence[SeenCard], taken: float) -> bool:
        return not look and taken - self._laid_at > LANDING_SECONDS

    def _was_moved(self, seen: SeenCard, look: Sequence[SeenCard]) -> bool:
        """Whether it is a confirmed card that the dealer has gathered up and put down somewhere else."""
        if any(dealt.spot == seen.spot and dealt.card == seen.code for dealt in self._expected.cards):
            return False
        return any(
            agree(track.seen.code, seen.code) and not any(other.spot == dealt.spot for other in look)
            for dealt, track in self._confirmed.items()
            if dealt in self._expected.cards
        )

    def _confirm(self) -> None:
        for dealt in self._unconfirmed():
            for track in self._unclaimed(dealt.spot):
                if track.seen.code == dealt.card and track.confirms(self._drawn_at[dealt.draw]):
                    self._confirmed[dealt] = track
                    break

    def _unconfirmed(self) -> list[ExpectedCard]:
        return [dealt for dealt in self._expected.cards if dealt not in self._confirmed]

    def _unclaimed(self, spot: Spot) -> list[Track]:
        """A war spot can hold several cards, so those already confirmed there are set aside."""
        claimed = [self._confirmed.get(dealt) for dealt in self._expected.cards if dealt.spot == spot]
        return [track for track in self._tracks.at(spot) if track not in claimed]

    def _other_card(self, dealt: ExpectedCard) -> str | None:
        """What firmly lies in its spot, and is none of the cards that the screen has there."""
        ours = [each.card for each in self._expected.cards if each.spot == dealt.spot and each.card]
        for track in self._unclaimed(dealt.spot):
            if track.is_firm(self._drawn_at[dealt.draw]):
                return None if any(agree(track.seen.code, card) for card in ours) else track.seen.code
        return None

    def _strays(self) -> list[Track]:
        expected = self._expected
        rightful = {dealt.spot for dealt in expected.cards}
        if expected.may_lag:
            rightful |= {Spot(seat, war) for seat in (*expected.seats, None) for war in (False, True)}
        return [track for track in self._tracks if track.seen.spot not in rightful]

    def _disputes(self) -> dict[Spot, str]:
        if self._expected.void:
            return {}
        wrong = {
            each.spot: other
            for each in self._unconfirmed()
            if each.card and (other := self._other_card(each))
        }
        # A card that a correction has ruled out of the round may go on lying where it fell.
        if self._expected.corrected and not wrong:
            return {}
        strays = (track.seen for track in self._strays() if track.is_firm(self._opened_at))
        return wrong | {seen.spot: seen.code for seen in strays}

    def _explain(self, disputes: dict[Spot, str]) -> Explanation:
        cards = self._expected.cards
        felt = {dealt.spot: track.seen.code for dealt, track in self._confirmed.items() if dealt in cards}
        felt |= {each.spot: value for each in cards if not each.card and (value := self._other_card(each))}
        return explain(self._expected, felt | disputes, list(disputes))

    def _value_of_unread(self) -> dict[str, Any] | None:
        cards = self._expected.cards
        unread = next((dealt for dealt in cards if dealt.card is None), None)
        value = self._other_card(unread) if unread else None
        if unread is None or value is None or "?" in value or self._expected.held:
            return None
        # If the unread card was no card at all, what lies in its spot is the one drawn after it.
        following = next(iter(cards[cards.index(unread) + 1 :]), None)
        if following and following.card == value and following not in self._confirmed:
            return None
        return {"do": "card", "card": value}
