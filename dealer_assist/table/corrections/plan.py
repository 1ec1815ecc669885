"""All that follows from a correction, worked out before anything changes.

The preview, the pit's approval and the commit all use this one plan. It is made without the vault, so a
hidden card that it would turn over stays face down, and no result that hangs on that card is known.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256

from dealer_assist.game.layout import Place
from dealer_assist.game.money import Money
from dealer_assist.game.payouts import net
from dealer_assist.game.wagers import Wager
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.api.fields import Paid
from dealer_assist.table.api.view import Doubt, Effect
from dealer_assist.table.corrections.edit import Felt, edit, laid_out
from dealer_assist.table.corrections.floor import floor_reasons, seats_changed, seen_by
from dealer_assist.table.model.calls import Account
from dealer_assist.table.model.round import Draw, Round, Seen
from dealer_assist.table.model.state import State

_BETWEEN_ROUNDS = (commands.InsertCard, commands.RemoveCard, commands.DiscardCard, commands.ChangeCard)


@dataclass(frozen=True)
class Plan:
    command: commands.Correction
    before: Felt
    after: Felt
    seen: Seen
    floor_reasons: list[str]
    doubt: Doubt | None
    """The doubt that stands afterwards."""
    calls: Account
    """The round's calls as they stand before."""
    paid: Paid
    ask_paid: tuple[int, ...]

    @property
    def changes_round(self) -> bool:
        """Otherwise it concerns only cards drawn since."""
        return self.after.round != self.before.round or self.withdraws is not None

    @property
    def withdraws(self) -> Round | None:
        return None if self.after.next_round else self.before.next_round

    def calls_of(self, corrected: Round) -> Account:
        """The calls that result. The commit asks again once it has turned any hidden card over."""
        return self.calls.restated(self.after.rules, corrected).corrected(self.paid, self.ask_paid)

    @property
    def effects(self) -> tuple[Effect, ...]:
        old, new = self.before.round, self.after.round
        effects = []
        for seat in sorted({*old.seats, *new.seats}):
            for tip in (False, True) if _has_tip(old, seat) or _has_tip(new, seat) else (False,):
                before = net(old.payouts, seat, for_dealer=tip)
                after = None if new.hangs_on_hidden_card(seat) else net(new.payouts, seat, for_dealer=tip)
                if before != after:
                    effects.append(Effect(seat, tip, before, after))
        return tuple(effects)

    @property
    def digest(self) -> str:
        """Of what the plan changes, so it stays the same while dealing goes on beside it."""
        old, new = self.before.round, self.after.round
        cards = sorted(_lying(self.before) ^ _lying(self.after))
        changes = (
            [(seat, old.staked.get(seat), new.staked.get(seat)) for seat in seats_changed(old, new)],
            self.effects,
            self.withdraws and self.withdraws.number,
            cards and (cards, [draw.id for draw in self.after.held], self.doubt),
            self.ask_paid and sorted(self.calls.done),
        )
        return sha256(repr(changes).encode()).hexdigest()


def _has_tip(round: Round, seat: int) -> bool:
    return bool(round.staked.get(seat, Wager()).for_dealer)


def _lying(felt: Felt) -> set[str]:
    """How each card lies. A face-down card's value is left out, since an inserted one has it here."""
    return {f"{draw.id} {draw.place} {draw.face_up and draw.card}" for draw in felt.line}


def plan(state: State, round: Round, command: commands.Correction, now: datetime) -> Plan:
    """Raises Refusal if any fix, or what they come to together, cannot be done."""
    before = _felt(state, round, command, now)
    edited = _edited(before, command)
    after = laid_out(before, edited)
    _check(state, before, edited, after)

    seen = seen_by(before, after)
    calls = state.calls.account(round)
    ask_paid = calls.restated(after.rules, after.round).seats_to_ask()
    paid: Paid = "screen" if command.paid is None else command.paid
    if _only_puts_guesses_right(before.round, after.round):
        paid, ask_paid = "not_yet", ()
    elif _only_changes_choices(before, after):
        paid, ask_paid = "not_yet" if command.paid is None else command.paid, ()
    reasons = floor_reasons(before, after, seen, state.house.limits.late_change_limit)
    return Plan(command, before, after, seen, reasons, _doubt(state, before, after), calls, paid, ask_paid)


def late_change_reasons(state: State, old: Round, new: Round, now: datetime) -> tuple[Seen, list[str]]:
    """The same rule for a wager or a decision that is keyed as usual, while the cards are already out."""
    line, limits = (*old.draws, *state.play.held), state.house.limits
    before = Felt(state.house.rules_of(old), limits.seats, old, line, state.play.last_draw, now)
    after = replace(before, round=new)
    seen = seen_by(before, after)
    return seen, floor_reasons(before, after, seen, limits.late_change_limit)


def _felt(state: State, round: Round, command: commands.Correction, now: datetime) -> Felt:
    play, latest = state.play, state.play.round or round
    is_latest = latest.number == round.number
    opened_by_itself = latest.follows == round.number and latest.opened_by == "cards" and not latest.void
    same_shoe = state.tray.open and round.shoe == state.shoe.number
    pinned = round.void or not (same_shoe and (is_latest or opened_by_itself))
    next_round = None if pinned or is_latest else latest
    names_later_card = any(
        (getattr(fix, "draw", None) or getattr(fix, "before", None)) == draw.id
        for fix in command.each_fix
        for draw in (*play.burned, *play.held)
    )
    later: tuple[Draw, ...] = ()
    if not pinned or (is_latest and (command.round is None or names_later_card)):
        later = (*(next_round.draws if next_round else ()), *play.burned, *play.held)
    return Felt(
        rules=state.house.rules_of(round),
        seats=state.house.limits.seats,
        round=round,
        line=(*round.draws, *later),
        last_draw=play.last_draw,
        now=now,
        next_round=next_round,
        burned=frozenset(draw.id for draw in play.burned),
        burns=state.shoe.burns_due + sum(draw.place == Place("burn") for draw in play.burned),
        pinned=pinned,
        earlier=not is_latest,
        counted=state.tray.counted_at is not None and state.tray.counted_at > round.opened_at,
    )


def _edited(felt: Felt, command: commands.Correction) -> Felt:
    for number, fix in enumerate(command.each_fix, 1):
        try:
            if not felt.round.number and not isinstance(fix, _BETWEEN_ROUNDS):
                raise Refusal("No round has been dealt yet.")
            if fix.round not in (None, felt.round.number):
                raise Refusal(
                    f"It names round {fix.round}, and the correction is to round {felt.round.number}."
                )
            felt = edit(felt, fix)
        except Refusal as refusal:
            raise refusal if fix is command else Refusal(f"Fix {number}, {fix.do}: {refusal}") from None
    return felt


def _check(state: State, before: Felt, edited: Felt, after: Felt) -> None:
    """What can be judged only once every fix is made."""
    old, new = before.round, after.round
    if old.void and (new.draws, new.seats, edited.round.decisions) != (old.draws, old.seats, old.decisions):
        raise Refusal(f"Round {old.number} is void: only its amounts can change.")
    if old.wagers and not new.wagers:
        raise Refusal("That would leave no seat in the round. Void it instead.")
    for seat, decision in edited.round.decisions.items():
        if (
            decision != old.decisions.get(seat)
            and seat not in new.skipped
            and not new.hangs_on_hidden_card(seat)
        ):
            refuse_if(new.why_not_tied(seat))
    if before.pinned and not _keeps_its_cards(state, before, after):
        raise Refusal(
            f"Round {old.number}'s cards can no longer be laid out again: only its amounts can change."
        )
    if (new, after.line) == (old, before.line):
        raise Refusal("That changes nothing.")


def _keeps_its_cards(state: State, before: Felt, after: Felt) -> bool:
    """The last two rounds' cards can still be seen on video and judged again. An older round's cannot."""
    old, new, latest = before.round, after.round, state.play.round
    if latest and old.number not in (latest.number, latest.follows):
        return after.line == before.line and not new.open
    same_cards = [draw.id for draw in new.draws] == [draw.id for draw in old.draws]
    leaves_no_card_over = not before.earlier or after.later == before.later
    return same_cards and new.open == old.open and leaves_no_card_over


def _moves_cards_or_seats(old: Round, new: Round) -> bool:
    return (old.draws, old.wagers.keys(), old.void) != (new.draws, new.wagers.keys(), new.void)


def _only_puts_guesses_right(old: Round, new: Round) -> bool:
    def keyed(round: Round) -> list[tuple[Money, ...]]:
        return [
            (
                *(
                    getattr(wager, kind)
                    for kind in ("initial", "tie")
                    if not old.staked[seat].is_carried(kind)
                ),
                wager.for_dealer,
            )
            for seat, wager in sorted(round.staked.items())
        ]

    same_terms = (old.decisions, old.skipped.keys()) == (new.decisions, new.skipped.keys())
    return same_terms and not _moves_cards_or_seats(old, new) and keyed(old) == keyed(new)


def _only_changes_choices(before: Felt, after: Felt) -> bool:
    """And before the next card, so that no chip has moved."""
    old, new = before.round, after.round
    last_is_first_deals = bool(before.line) and before.line[-1].place == Place("dealer")
    return (
        last_is_first_deals
        and not (before.earlier or before.pinned)
        and (old.staked, old.draws, old.void) == (new.staked, new.draws, new.void)
    )


def _doubt(state: State, before: Felt, after: Felt) -> Doubt | None:
    """A doubt ends only when the cards or seats on the felt are corrected, and no card is left over."""
    play = state.play
    round_moves = _moves_cards_or_seats(before.round, after.round)
    if before.next_round and not after.next_round:
        round_moves = True
    elif before.earlier or not (round_moves or after.later != before.later):
        return play.doubt

    freed = [draw for draw in after.held if draw.id in before.cards and before.cards[draw.id].place]
    if freed:
        return "burn_put_back" if any(draw.seal for draw in freed) else "cards_left_over"
    if after.held or (play.held and not before.held):
        return play.doubt or ("cards_left_over" if round_moves else None)
    still_disputed = any(draw in after.round.draws for draw in play.disputed)
    return "camera" if still_disputed else None
