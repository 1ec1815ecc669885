"""The one rule for what needs the floor. It compares the felt before and after, whatever the command."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from dealer_assist.game.layout import Comparison, Layout, Place
from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.game.notation import Notation
from dealer_assist.game.payouts import payouts
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.corrections.edit import Felt
from dealer_assist.table.model.round import Draw, Round, Seen
from dealer_assist.table.model.wagers import amounts

_EARLIER_ROUND = "It changes an earlier round."
_RESULTS: tuple[Comparison, ...] = ("win", "lose", "tie")


def floor_reasons(before: Felt, after: Felt, seen: Seen, limit: Money, notation: Notation) -> list[str]:
    """Why a dealer alone may not make this change, the gravest first."""
    reasons = (
        *_of_whole_rounds(before, after),
        *_of_cards(before, after, seen),
        *_of_results(before, after, seen),
        *_of_money(before, after, seen, limit, notation),
    )
    return list(dict.fromkeys(reasons))


def seen_by(before: Felt, after: Felt) -> Seen:
    """What had been seen when the change was made, with what stood at each seat that it changes."""
    old, new = before.round, after.round
    begun = max(old.seen.deals_begun, old.deals_begun(before.rules, before.held))
    wagers, war_ties = dict(old.seen.wagers), dict(old.seen.war_ties)
    for seat in seats_changed(old, new):
        if begun:
            stood = wagers.get(seat) or old.wagers.get(seat, Wager())
            wagers[seat] = _with_guesses_lowered(stood, new.wagers.get(seat, Wager()))
        if begun > 1:
            war_ties.setdefault(seat, _war_tie(old, seat))
    return Seen(wagers, war_ties, begun, max(old.seen.deals_out, old.deals))


def once_approved(seen: Seen, before: Felt, after: Felt) -> Seen:
    """What the floor has signed for stands as if it had been so from the start.

    Cards that looked like a war's may turn out to be the first deal's, and then no war has begun.
    """
    seats = seats_changed(before.round, after.round)
    begun = max(min(seen.deals_begun, 1), after.round.deals_begun(after.rules, after.held))
    wagers = {seat: wager for seat, wager in seen.wagers.items() if seat not in seats}
    war_ties = {seat: tie for seat, tie in seen.war_ties.items() if seat not in seats and begun > 1}
    return Seen(wagers, war_ties, min(begun, seen.deals_begun), seen.deals_out)


def seats_changed(old: Round, new: Round) -> list[int]:
    def stakes(round: Round, seat: int) -> tuple[Wager | None, Money]:
        return round.wagers.get(seat), _war_tie(round, seat)

    return [seat for seat in sorted(old.wagers | new.wagers) if stakes(old, seat) != stakes(new, seat)]


def _war_tie(round: Round, seat: int) -> Money:
    return round.decisions[seat].tie if seat in round.decisions else ZERO


def _with_guesses_lowered(stood: Wager, now: Wager) -> Wager:
    """A carried 100 may be lowered to 10 freely, but going back to 100 is then a raise."""
    initial = min(stood.initial, now.initial) if stood.is_carried("initial") else stood.initial
    tie = min(stood.tie, now.tie) if stood.is_carried("tie") else stood.tie
    return replace(stood, initial=initial, tie=tie)


def _of_whole_rounds(before: Felt, after: Felt) -> Iterator[str]:
    if after.round.void and not before.round.void:
        yield "It voids a round."
    if before.next_round and not after.next_round:
        yield f"It takes back round {before.next_round.number}."
    if (before.counted and after.round != before.round) or (before.earlier and after.line != before.line):
        yield _EARLIER_ROUND


def _of_cards(before: Felt, after: Felt, seen: Seen) -> Iterator[str]:
    if any(draw.face_up and draw.seal for draw in after.line):
        yield "It turns over a hidden card."
    # Held cards lie face up on the felt once their deal has begun, so burning one chooses who gets the next.
    held_are_dealt = seen.deals_begun > before.round.deals_begun(before.rules)
    for was in before.line:
        if _is_mistyped(was, before, after):
            continue
        if not was.blank and (reason := _of_a_card(was, after.cards.get(was.id), held_are_dealt)):
            yield reason
    one_is_inserted = False
    for now in after.line:
        one_is_inserted |= now.id not in before.cards
        if one_is_inserted and now.source in ("shoe", "camera") and not now.blank:
            was_place = before.cards[now.id].place
            if was_place is None or was_place != now.place:
                yield "It puts a keyed card ahead of one that was read."


def _is_mistyped(was: Draw, before: Felt, after: Felt) -> bool:
    """The dealer's own keying gets another value where it lies, in a deal that has had no result."""
    now = after.cards.get(was.id)
    stays = now is not None and now.card != was.card and (now.place, now.ruling) == (was.place, was.ruling)
    return stays and was.id in before.retypable


def _of_a_card(was: Draw, now: Draw | None, held_are_dealt: bool) -> str | None:
    if now is None:
        return "It removes a card that was read."
    if now.card != was.card:
        return "It overrules a card that was read."
    if was.source == "camera" and was.face_up and now.face_up and now.place != was.place:
        return "It moves a card from where the camera saw it."
    if was.seal and was.place and not now.place:
        return "It puts a burned card back in line."
    ruled_out = now.ruling != was.ruling and now.ruling in ("burn", "discard")
    if (was.face_up and not now.face_up) or (ruled_out and not was.place and (was.card or held_are_dealt)):
        return "It takes a card that was read out of play."
    return None


def _of_results(before: Felt, after: Felt, seen: Seen) -> Iterator[str]:
    old, new = before.round, after.round

    def dealt(round: Round) -> dict[int, Place]:
        face_up = ((draw.id, draw.place) for draw in round.draws if draw.place and draw.face_up)
        return {id: place for id, place in face_up if place.deal < seen.deals_out}

    other_seats = (old.wagers.keys(), old.skipped.keys()) != (new.wagers.keys(), new.skipped.keys())
    if dealt(old) != dealt(new) or (seen.deals_out and other_seats):
        yield _EARLIER_ROUND if before.earlier else "It changes a result that has been shown."
    if other_seats and old.layout(before.rules).unread:
        yield "The cards are all out, and one has yet to be keyed."
    # Otherwise a dealer could add a seat, look at the card that it gets, and then choose whose card that is.
    added = (
        seat for seat, stood in old.seen.wagers.items() if seat in old.wagers and not any(amounts(stood))
    )
    if old.draws != new.draws and not old.seats_only and any(seat not in new.wagers for seat in added):
        yield "It takes off a seat that was added after the cards began."
    chosen = old.decisions.keys() & new.decisions.keys()
    changed_mind = any(old.decisions[seat].choice != new.decisions[seat].choice for seat in chosen)
    if changed_mind and (seen.deals_begun > 1 or before.earlier):
        yield "It changes a decision that has been played out."


def _of_money(before: Felt, after: Felt, seen: Seen, limit: Money, notation: Notation) -> Iterator[str]:
    round, limit = after.round, ZERO if before.earlier else limit
    moved: dict[int | str, Money] = defaultdict(lambda: ZERO)
    for seat in seen.wagers | seen.war_ties:
        moved[round.players.get(seat, seat)] += _late_change(after, seen, seat)
    if all(moved[round.players.get(seat, seat)] <= limit for seat in seats_changed(before.round, round)):
        return
    if before.earlier:
        yield _EARLIER_ROUND
    else:
        how = f"by more than {notation.spoken(limit)}" if limit else "after the cards"
        yield f"It changes a wager {how}."


def _late_change(felt: Felt, seen: Seen, seat: int) -> Money:
    """The larger of how far the seat's stakes and its winnings have moved from what stood.

    So a late Tie Wager on a tie counts for what it wins. A deal that has begun may be plain to see on the
    felt before the table knows its result, so it counts at whichever result moves the most.
    """
    round = felt.round
    now = round.wagers.get(seat, Wager())
    stood = seen.wagers.get(seat, now)
    war_tie = _war_tie(round, seat)
    stood_war_tie = seen.war_ties.get(seat, war_tie)
    choice = round.decisions[seat].choice if seat in round.decisions else "war"

    known = [deal[seat] for deal in round.layout(felt.rules).deals if seat in deal]
    in_play = seat in round.wagers and round.outcomes.get(seat) in (None, "tie")
    ends = [[*known, end] for end in _RESULTS] if in_play and seen.deals_begun > len(known) else [known]

    def won(wager: Wager, tie: Money, results: list[Comparison]) -> Money:
        layout = Layout({}, tuple({seat: result} for result in results))
        settled = payouts(felt.rules, {seat: wager}, {seat: Decision(choice, tie)}, layout)
        return total(payout.net for payout in settled)

    pairs = zip((*amounts(now), war_tie), (*amounts(stood), stood_war_tie), strict=True)
    winnings = (abs(won(now, war_tie, end) - won(stood, stood_war_tie, end)) for end in ends)
    return max(total(abs(one - other) for one, other in pairs), *winnings)
