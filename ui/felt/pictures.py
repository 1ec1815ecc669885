"""Picks what each part of the felt shows: from the live view, or from a scene laid over it."""

from datetime import tzinfo

from dealer_assist.game.money import ZERO, Money
from dealer_assist.table.api.view import HandView, RoundView, Standing, View
from ui.felt.centre import Banner, Earlier, FaceDown, HouseName, Printed
from ui.felt.hand import Fan
from ui.felt.lines import (
    CallLine,
    decision_lines,
    draft_lines,
    left_to_do,
    preview_lines,
    recall_lines,
    seat_lines,
)
from ui.felt.scene import Scene
from ui.felt.stakes import Stakes
from ui.situation import has_alert, has_amount, is_undecided, next_colour, next_shoe, open_round
from ui.widgets import theme
from ui.widgets.chips import Chip, top_chip
from ui.wording import coming_limits, seats_name

_SCENES = {"correcting": "CORRECTING", "draft": "CORRECTING", "preview": "PREVIEW", "recall": "RECALL"}
_EARLIER_CURRENCY = Chip("slategray")
"""Under a stake in an earlier currency, where today's colours would mislead."""


def _undecided(view: View) -> list[int]:
    hands = view.round.hands if view.round and not view.round.withheld else ()
    return [hand.seat for hand in hands if is_undecided(hand)]


class Pictures:
    def __init__(self, view: View, scene: Scene | None) -> None:
        self._view, self._scene = view, scene
        self._round = round_ = scene.round if scene else view.round
        self._hands = {hand.seat: hand for hand in round_.hands} if round_ else {}
        self._between_rounds = not scene and not open_round(view)
        self.live = (
            not scene or scene.kind == "due" or (scene.kind, scene.round) == ("correcting", view.round)
        )
        # An old round may have had more seats than the table has today.
        self.seats = max([view.limits.seats, *self._hands])

    def stakes(self, number: int) -> Stakes:
        standing = next((seat for seat in self._view.seats if seat.seat == number), None)
        staked = standing if self._between_rounds else self._hands.get(number)
        wager = staked.wager if staked else None
        if self._scene and number in self._scene.changes:
            staked, wager = None, self._scene.changes[number][1]
        elif isinstance(staked, HandView) and staked.outcome == "returned" and not staked.cards:
            # A seat that a correction took out is still listed, for whatever is due to it.
            wager = staked.wager if has_amount(staked.wager) else None
        seats_only = (
            self._round.seats_only if self._round and not self._between_rounds else self._view.seats_only
        )
        offers_tie = self._view.rules.tie_odds > 0 and not self._view.seats_only
        return Stakes(
            number,
            wager,
            seats_only,
            self._view.house.notation,
            self._top_chip(wager.initial if wager else ZERO),
            self._top_chip(wager.tie if wager else ZERO),
            beside_tie_spot=offers_tie or bool(wager and wager.tie),
            out_of_limits=bool(staked and staked.out_of_limits),
            standing=self._standing(number),
            rated=bool(self.live and standing and standing.rated),
            kept_minimum=standing.kept_minimum if standing and self.live else None,
            name=standing.name if standing and self.live else None,
        )

    def fan(self, seat: int | None) -> Fan:
        """A seat's cards, or the dealer's."""
        round_, hand = self._round, self._hands.get(seat) if seat else None
        cards = hand.cards if hand else round_.dealer if round_ and seat is None else ()
        due = round_.due if round_ else None
        return Fan(
            cards,
            due=bool(due and due.face_up and due.seat == seat),
            marked=self._scene.marked if self._scene else frozenset(),
            batch=self._view.batch,
            empty="DEALER" if seat is None else "" if hand and hand.outcome != "returned" else None,
        )

    def lines(self, seat: int) -> tuple[CallLine, ...]:
        scene, round_, hand = self._scene, self._round, self._hands.get(seat)
        notation = self._view.house.notation
        if scene and scene.kind == "draft":
            was = draft_lines(scene.changes[seat][0], notation) if seat in scene.changes else ()
            return was + (decision_lines(scene.decisions[seat], notation) if seat in scene.decisions else ())
        if scene and round_ and scene.kind == "preview":
            return preview_lines(self._view, round_, hand, scene.answers.get(seat, ""))
        if round_ and self.live:
            return seat_lines(self._view, round_, seat)
        return recall_lines(hand, notation) if hand else ()

    def face_down(self) -> FaceDown | Printed:
        view, round_ = self._view, self._round
        held = self._scene.held if self._scene else view.held
        burned, due = (
            (round_.burned, round_.burns_due) if round_ and not self._between_rounds else (0, view.burns_due)
        )
        if burned or due or held:
            # An old round may have come from the other batch.
            return FaceDown(burned, due, held, view.batch if self.live else None)
        odds = view.rules.tie_odds
        return Printed(f"TIE PAYS {odds} TO 1" if odds else "ACES ARE HIGH")

    def notice(self, zone: tzinfo | None) -> Banner | Earlier | HouseName | Printed:
        view, scene = self._view, self._scene
        if scene and scene.round and scene.kind == "due":
            return Banner("STILL DUE", self._named(scene.round), theme.AMBER)
        if scene:
            detail = self._named(scene.round) if scene.round else "Between rounds"
            return Banner(
                _SCENES[scene.kind],
                detail + (", void" if scene.round and scene.round.void else ""),
                theme.BLUE,
            )
        if view.phase == "decision" and not view.outstanding and (tied := _undecided(view)):
            return Banner("TIE", seats_name(tied).capitalize(), theme.GOLD)
        if view.outstanding:
            rounds = tuple((each.number, left_to_do(view, each)) for each in view.outstanding)
            return Earlier(rounds, "This shoe’s LAST ROUND" if view.last_round else "")
        if view.last_round or view.phase == "no_shoe":
            title = "NEW SHOE" if view.phase == "no_shoe" else "LAST ROUND"
            return Banner(title, next_shoe(view), theme.AMBER, next_colour(view))
        if view.round and view.round.void:
            return Banner("VOID", f"Round {view.round.number}", theme.RED)
        if view.phase == "closed":
            return Banner("CLOSED", view.house.name or "No game at this table", theme.SILVER)
        if has_alert(view, "paused"):
            return Banner("PAUSED", "No new round", theme.AMBER)
        if coming := coming_limits(view, zone):
            return Banner(f"LIMITS AT {coming[0]}", coming[1], theme.SILVER)
        return HouseName(view.house.name) if view.house.name else Printed("CASINO WAR")

    def _named(self, round_: RoundView) -> str:
        earlier = round_.currency != self._view.house.currency
        return f"Round {round_.number}" + (f", in {round_.currency}" if earlier else "")

    def _top_chip(self, stake: Money) -> Chip | None:
        if not stake:
            return None
        house, round_ = self._view.house, None if self._between_rounds else self._round
        return _EARLIER_CURRENCY if round_ and round_.currency != house.currency else top_chip(house, stake)

    def _standing(self, seat: int) -> Standing | None:
        standings = self._view.session.standings if self._view.session else ()
        return next((standing for standing in standings if standing.seat == seat), None)
