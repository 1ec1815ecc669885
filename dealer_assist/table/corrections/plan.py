"""All that follows from a correction, worked out before anything changes.

The preview, the pit's approval and the commit all use this one plan. It is made without the vault, so a
hidden card that it would turn over stays face down, and no result that hangs on that card is known.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256

from dealer_assist.game.layout import Place
from dealer_assist.game.payouts import net
from dealer_assist.game.wagers import Wager
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.api.fields import Paid
from dealer_assist.table.api.view import Doubt, Effect
from dealer_assist.table.corrections.edit import Felt, edit, laid_out
from dealer_assist.table.corrections.floor import floor_reasons, seats_changed, seen_by
from dealer_assist.table.corrections.moves import with_ratings_moved
from dealer_assist.table.model.calls import Account, moved_at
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
        restated = self.calls.restated(self.after.rules, corrected)
        return restated.corrected(self.paid, self.ask_paid, _deals_left(self.before, self.after))

    @property
    def effects(self) -> tuple[Effect, ...]:
        old, new = self.before.round, self.after.round
        effects = []
        for seat in sorted({*old.seats, *new.seats}):
            unknown = new.hangs_on_hidden_card(seat) or (
                new.is_in_play(seat) and not old.is_in_play(seat) and seat in old.wagers
            )
            for tip in (False, True) if _has_tip(old, seat) or _has_tip(new, seat) else (False,):
                before = net(old.payouts, seat, for_dealer=tip)
                after = None if unknown else net(new.payouts, seat, for_dealer=tip)
                if before != after:
                    effects.append(Effect(seat, tip, before, after))
        return tuple(effects)

    @property
    def digest(self) -> str:
        """Of the terms and cards that the plan changes, so it stays the same while dealing goes on."""
        old, new = self.before.round, self.after.round
        cards = sorted(_lying(self.before) ^ _lying(self.after))
        unpaid = any(moved_at(self.paid, seat) in ("nothing", "not_yet") for seat in self.ask_paid)
        answered = self.paid != "not_yet" or bool(self.ask_paid)
        changes = (
            [(seat, old.staked.get(seat), new.staked.get(seat)) for seat in seats_changed(old, new)],
            self.withdraws and self.withdraws.number,
            cards and (cards, [draw.id for draw in self.after.held], self.doubt),
            # The dealer's answer was about the calls shown then, and "not yet" lapses once any is done.
            answered and [entry.shown for entry in self.calls.entries],
            unpaid and sorted(self.calls.done),
        )
        return sha256(repr(changes).encode()).hexdigest()


def _has_tip(round: Round, seat: int) -> bool:
    return bool(round.staked.get(seat, Wager()).for_dealer)


def _lying(felt: Felt) -> set[str]:
    """How each card lies. A face-down card's value is left out: a plan knows it if the card is inserted."""
    return {f"{draw.id} {draw.place} {draw.face_up and draw.card}" for draw in felt.line}


def plan(state: State, round: Round, command: commands.Correction, now: datetime) -> Plan:
    """Raises Refusal if any fix, or what they come to together, cannot be done."""
    before = _felt(state, round, now)
    if round.number and before.rules.currency != state.rules.currency:
        raise Refusal(f"Round {round.number} was played in {before.rules.currency}, so the cage settles it.")
    edited = _edited(before, command)
    after = laid_out(before, edited)
    _check(state, command, before, edited, after)
    _check_decisions(after.round, command)

    seen = seen_by(before, after)
    calls = state.calls.account(round)
    paid, ask_paid = _paid(command, calls, before, after)
    reasons = floor_reasons(before, after, seen, state.house.limits.late_change_limit, state.house.notation)
    after = replace(after, round=with_ratings_moved(after.round, command))
    return Plan(command, before, after, seen, reasons, _doubt(state, before, after), calls, paid, ask_paid)


def late_change_reasons(state: State, old: Round, new: Round, now: datetime) -> tuple[Seen, list[str]]:
    """The same rule for a wager or a decision that is keyed as usual, while the cards are already out."""
    line, limits = (*old.draws, *state.play.held), state.house.limits
    before = Felt(state.house.rules_of(old), limits.seats, old, line, state.play.last_draw, now)
    after = replace(before, round=new)
    seen = seen_by(before, after)
    return seen, floor_reasons(before, after, seen, limits.late_change_limit, state.house.notation)


def _felt(state: State, round: Round, now: datetime) -> Felt:
    play, latest = state.play, state.play.round or round
    is_latest = latest.number == round.number
    opened_by_itself = latest.follows == round.number and latest.opened_by == "cards" and not latest.void
    same_shoe = state.tray.open and round.shoe == state.shoe.number
    pinned = round.void or not (same_shoe and (is_latest or opened_by_itself))
    next_round = None if pinned or is_latest else latest
    later: tuple[Draw, ...] = ()
    if is_latest or next_round:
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
        counted=0 < round.number <= play.last_counted,
        played=frozenset(round.seats),
        retypable=frozenset(draw.id for draw in round.draws if state.card_checks.may_retype(round, draw)),
    )


def _edited(felt: Felt, command: commands.Correction) -> Felt:
    for number, fix in enumerate(command.each_fix, 1):
        with _naming(command, number):
            if not felt.round.number and not isinstance(fix, _BETWEEN_ROUNDS):
                raise Refusal("No round has been dealt yet.")
            if fix.round not in (None, felt.round.number):
                raise Refusal(
                    f"It names round {fix.round}, and the correction is to round {felt.round.number}."
                )
            felt = edit(felt, fix)
    return felt


def _check_decisions(round: Round, command: commands.Correction) -> None:
    """Another fix may be what makes the seat a tie, so this waits until the cards are laid out."""
    for number, fix in enumerate(command.each_fix, 1):
        if isinstance(fix, commands.CorrectDecision) and not round.hangs_on_hidden_card(fix.seat):
            with _naming(command, number):
                refuse_if(round.why_not_tied(fix.seat))


@contextmanager
def _naming(command: commands.Correction, number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if isinstance(command, commands.Correct):
            raise Refusal(f"Fix {number}, {command.fixes[number - 1].do}: {refusal}") from None
        raise


def without_fix_named(refusal: str) -> str:
    """Takes off what `_naming` put on."""
    return re.sub(r"^Fix \d+, \w+: ", "", refusal)


def _check(state: State, command: commands.Correction, before: Felt, edited: Felt, after: Felt) -> None:
    """What can be judged only once every fix is made."""
    old, new = before.round, after.round
    if old.void and not _only_amounts_differ(old, replace(new, decisions=edited.round.decisions)):
        raise Refusal(f"Round {old.number} is void: only its amounts can change.")
    if old.wagers and not new.wagers:
        raise Refusal("That would leave no seat in the round. Void it instead.")
    # A card put last would belong to the next round, and the command names this one.
    adds_a_last_card = command.round is not None and bool(after.line) and after.line[-1].id > before.last_draw
    if before.pinned and (adds_a_last_card or not _keeps_its_cards(state, before, after)):
        raise Refusal(
            f"Round {old.number}'s cards can no longer be laid out again: only its amounts can change."
        )
    if _needs_a_released_card(state, before, after):
        raise Refusal(
            "That needs a burn whose value has been released to the pit, so it can no longer be dealt. "
            "Change the face-up cards or the amounts, or void the round."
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


def _needs_a_released_card(state: State, before: Felt, after: Felt) -> bool:
    """A round that is reopened may yet call for any of its burns, as when its war is called off."""
    reopened = after.round.open and not before.round.open
    return any(
        draw.place is None or draw.face_up or (reopened and draw.id in after.own)
        for draw in after.line
        if draw.seal and draw.id <= state.shoe.released and before.cards[draw.id].place
    )


def _paid(
    command: commands.Correction, calls: Account, before: Felt, after: Felt
) -> tuple[Paid, tuple[int, ...]]:
    """What the dealer is taken to have paid, and the seats at which it is worth asking."""
    if before.next_round == after.next_round and _only_puts_guesses_right(calls, before.round, after.round):
        return "not_yet", ()
    asked = calls.restated(after.rules, after.round).seats_to_ask(_deals_left(before, after))
    if _only_changes_choices(before, after) or (not asked and before.round.payouts == after.round.payouts):
        # No chips should have moved, so the calls stay on the screen unless the dealer says otherwise.
        return "not_yet" if command.paid is None else command.paid, asked
    return "screen" if command.paid is None else command.paid, asked


def _deals_left(before: Felt, after: Felt) -> int | None:
    """If cards that seemed to be a later deal's are taken back, how many deals the round's own cards make."""
    was, now = (felt.round.deals_begun(felt.rules, felt.held) for felt in (before, after))
    takes_a_later_card = any(draw.id in after.own for draw in before.later)
    if now < was or takes_a_later_card or before.next_round != after.next_round:
        return after.round.deals_begun(after.rules)
    return None


def _moves_cards_or_seats(old: Round, new: Round) -> bool:
    return (old.draws, old.wagers.keys(), old.void) != (new.draws, new.wagers.keys(), new.void)


def _only_amounts_differ(old: Round, new: Round) -> bool:
    same_terms = (old.decisions, old.skipped.keys()) == (new.decisions, new.skipped.keys())
    return same_terms and not _moves_cards_or_seats(old, new)


def _only_puts_guesses_right(calls: Account, old: Round, new: Round) -> bool:
    def keyed_amounts_stand(seat: int) -> bool:
        was, now = old.staked[seat], new.staked[seat]
        initial = was.initial == now.initial or calls.is_guess(seat, "initial")
        return (
            initial
            and (was.tie == now.tie or calls.is_guess(seat, "tie"))
            and was.for_dealer == now.for_dealer
        )

    return _only_amounts_differ(old, new) and all(map(keyed_amounts_stand, old.staked))


def _only_changes_choices(before: Felt, after: Felt) -> bool:
    """Whether only war or surrender changes, with no card drawn since the first deal."""
    old, new = before.round, after.round
    last_is_first_deals = bool(before.line) and before.line[-1].place == Place("dealer")
    return (
        last_is_first_deals
        and not (before.earlier or before.pinned)
        and (old.staked, old.draws, old.void) == (new.staked, new.draws, new.void)
    )


def _doubt(state: State, before: Felt, after: Felt) -> Doubt | None:
    """A doubt ends only when the cards or seats on the felt are corrected, and no card is left over."""
    play, old, new = state.play, before.round, after.round
    on_the_felt = not before.earlier or (before.next_round and not after.next_round)
    if not (on_the_felt and (_moves_cards_or_seats(old, new) or after.later != before.later)):
        return play.doubt

    freed = [draw for draw in after.held if draw.id in before.cards and before.cards[draw.id].place]
    if freed:
        return "burn_put_back" if any(draw.seal for draw in freed) else "cards_left_over"
    if after.held:
        # Held cards are left over if the round took some of them, or has just finished without them.
        left_over = bool(after.own - before.own) or (old.open and new.layout(after.rules).finished)
        return play.doubt or ("cards_left_over" if left_over else None)
    return "camera" if any(draw in new.draws for draw in play.disputed) else None
