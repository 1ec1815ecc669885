"""A round as the dealer may see it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, takewhile
from typing import Literal

from dealer_assist.game.chips import ChipSet
from dealer_assist.game.layout import Place
from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.payouts import Action, Outcome, Payout, net, surrender_refund
from dealer_assist.game.wagers import Wager
from dealer_assist.table.api.identity_cache import identity_cache
from dealer_assist.table.api.signals import FeltVerdict, Mark
from dealer_assist.table.api.view import Call, CardView, HandView, Limits, Preview, RoundView
from dealer_assist.table.corrections.plan import Plan
from dealer_assist.table.handlers.camera import marks
from dealer_assist.table.handlers.dealing import why_no_decision
from dealer_assist.table.model.calls import Account, Key, Ledger
from dealer_assist.table.model.card_checks import CardChecks
from dealer_assist.table.model.house import House
from dealer_assist.table.model.round import Draw, Round
from dealer_assist.table.model.state import State
from dealer_assist.table.views.chip_alerts import with_chip_alerts

_CALLED_FOR: dict[Action, Outcome | Literal["returned"]] = {
    "pay": "win",
    "take": "lose",
    "surrender": "surrender",
    "return": "returned",
}


def latest_view(state: State, verdict: FeltVerdict | None) -> RoundView | None:
    round, layout = state.play.round, state.layout
    if round is None:
        return None
    calls, due = state.calls.accounts[round.number], layout.due if layout else ()
    withheld = state.play.doubt is not None
    shown = _round_view(state.house, round, calls, due, verdict, withheld, state.card_checks)
    return with_chip_alerts(shown, state)


@identity_cache
def outstanding(house: House, ledger: Ledger) -> tuple[RoundView, ...]:
    """Every round but the latest that has something left to do. The last corrected comes last."""
    accounts = (each for number, each in ledger.accounts.items() if number != ledger.latest)
    views = (_round_view(house, a.round, a, (), None, False, None) for a in accounts if a.owed != a.done)
    return tuple(view for view in views if any(map(_has_something_left, view.hands)))


def _has_something_left(hand: HandView) -> bool:
    return bool(hand.calls or hand.difference or hand.difference_for_dealer or hand.overturned)


def previewed(state: State, plan: Plan) -> Preview:
    after, shown = plan.after, None
    if plan.changes_round:
        round = replace(after.round, corrected=True)
        layout = round.layout(after.rules)
        if round.open and (round.void or layout.finished):
            round = replace(round, settled_at=after.now)
        due = () if round.void else layout.due
        shown = _round_view(state.house, round, plan.calls_of(round), due, None, False, None)
    return Preview(
        round=shown,
        held=len(state.play.held) - len(plan.before.held) + len(after.held),
        needs_floor=next(iter(plan.floor_reasons), None),
        withdraws=plan.withdraws.number if plan.withdraws else None,
        ask_paid=plan.ask_paid,
        doubt=plan.doubt,
        effects=plan.effects,
    )


def recalled(house: House, round: Round) -> RoundView:
    """The round with every call spelt out, whatever has been paid since. Today's limits say nothing of it."""
    due = round.layout(house.rules_of(round)).due if round.open else ()
    shown = _round_view(house, round, Account(round), due, None, False, None)
    return replace(shown, hands=tuple(replace(hand, out_of_limits=False) for hand in shown.hands))


@identity_cache
def _round_view(
    house: House,
    round: Round,
    calls: Account,
    due: tuple[Place, ...],
    verdict: FeltVerdict | None,
    withheld: bool,
    checks: CardChecks | None,
) -> RoundView:
    marked = marks(round, verdict)
    cards = tuple(
        _marked_card(draw, marked.get(draw.id), checks is not None and checks.may_retype(round, draw))
        for draw in round.draws
    )
    dealt: dict[int | None, tuple[CardView, ...]] = defaultdict(tuple)
    for card in cards:
        if card.place and card.place.face_up:
            dealt[card.place.seat] += (card,)
    if dealt[None] or round.corrected or round.void:
        # A seat that a correction took out stays in view if the dealer had paid or taken there.
        seats = sorted({*round.seats, *(done.seat for done in calls.done.values())})
        hands = [_hand(house, round, calls, seat, dealt[seat]) for seat in seats]
    else:
        hands = [_waiting_hand(house, seat, round.wagers[seat], *dealt[seat]) for seat in round.seats]
    if withheld:
        hands = [
            replace(hand, calls=(), difference=ZERO, difference_for_dealer=ZERO, overturned=None)
            for hand in hands
        ]
    burned, burns_due = _burn_counter(round, due)
    return RoundView(
        number=round.number,
        rules_version=round.rules_version,
        opened_at=round.opened_at,
        settled=not round.open,
        void=round.void,
        corrected=round.corrected,
        seats_only=round.seats_only,
        withheld=withheld,
        dealer=dealt[None],
        hands=tuple(hands),
        draws=cards,
        due=due[0] if due else None,
        burned=burned,
        burns_due=burns_due,
        currency=house.rules_of(round).currency,
    )


def card_view(draw: Draw) -> CardView:
    return _marked_card(draw, None, False)


@identity_cache
def _marked_card(draw: Draw, mark: Mark | None, may_retype: bool) -> CardView:
    if not draw.face_up or draw.seal:
        return CardView(draw.id, draw.at, draw.source, draw.place, "down", None, blank=draw.blank)
    face: Literal["up", "unread"] = "up" if draw.card else "unread"
    return CardView(
        draw.id, draw.at, draw.source, draw.place, face, draw.card, draw.read_as, draw.blank, mark, may_retype
    )


def out_of_limits(limits: Limits, wager: Wager) -> bool:
    initial, tie = wager.initial.cents, wager.tie.cents
    if initial and not limits.minimum.cents <= initial <= limits.maximum.cents:
        return True
    return bool(tie) and not limits.tie_minimum.cents <= tie <= limits.tie_maximum.cents


@identity_cache
def _waiting_hand(house: House, seat: int, wager: Wager, *cards: CardView) -> HandView:
    """Until the dealer has a card, in a round that nobody has corrected, there is nothing to say or pay."""
    flagged = out_of_limits(house.limits_of(seat), wager)
    return HandView(seat, wager, cards, None, None, False, ZERO, ZERO, (), ZERO, ZERO, flagged)


def _hand(house: House, round: Round, account: Account, seat: int, cards: tuple[CardView, ...]) -> HandView:
    rules, limits = house.rules_of(round), house.limits_of(seat)
    wager = round.wagers.get(seat) or round.skipped.get(seat) or Wager()
    outcome, decision = round.outcomes.get(seat), round.decisions.get(seat)
    may_decide = outcome not in ("win", "lose") and rules.asks_tied_seats and not why_no_decision(round, seat)
    tied = round.open and outcome == "tie" and not wager.tie_alone
    unknown = round.hangs_on_hidden_card(seat)
    war_is_due = (tied and len(cards) == round.deals) or (may_decide and not decision)
    largest = replace(wager, tie=max(wager.tie, decision.tie)) if decision else wager
    calls, differences = _left_to_do(account, seat, wager, rules.chips)
    difference, for_dealer = (ZERO, ZERO) if unknown else differences
    return HandView(
        seat=seat,
        wager=wager,
        cards=cards,
        outcome="returned" if round.void or seat in round.skipped or seat not in round.wagers else outcome,
        decision=decision,
        may_decide=may_decide,
        war_due=wager.initial if war_is_due else ZERO,
        surrender_refund=surrender_refund(rules, wager.initial) if may_decide and rules.surrender else ZERO,
        calls=calls,
        difference=difference,
        difference_for_dealer=for_dealer,
        net=None if unknown else net(round.payouts, seat) if round.payouts else ZERO,
        out_of_limits=out_of_limits(limits, largest),
        overturned=None if unknown else _overturned(account, seat),
    )


def _left_to_do(
    account: Account, seat: int, wager: Wager, chips: ChipSet
) -> tuple[tuple[Call, ...], tuple[Money, Money]]:
    """A wager that the dealer has not settled gets its whole call; one that they have, only the difference.

    The differences are the player's, and that on any wager for the dealer.
    """
    owed, done = [payout for payout in account.owed.values() if payout.seat == seat], account.done
    calls = tuple(_call(payout, wager, chips) for payout in owed if payout.key not in done)
    if not done:
        return calls, (ZERO, ZERO)
    again = [payout for payout in owed if payout.key in done]
    own, tip = (
        net(again, seat, for_dealer=tip) - net(done.values(), seat, for_dealer=tip) for tip in (False, True)
    )
    return calls, (own, tip)


def _overturned(account: Account, seat: int) -> Outcome | Literal["returned"] | None:
    initial: Key = (seat, "initial", False)
    war: Key = (seat, "war", False)
    done, at_war = account.done.get(initial), account.done.get(war)
    if done is None or done.stake or (done, at_war) == (account.owed.get(initial), account.owed.get(war)):
        return None
    if at_war is None:
        return _CALLED_FOR[done.action]
    return "war_lose" if done.action == "take" else "war_win" if at_war.odds == 1 else "war_tie"


def _call(payout: Payout, wager: Wager, chips: ChipSet) -> Call:
    return Call(
        wager=payout.wager,
        action=payout.action,
        stake=payout.stake,
        amount=payout.stake if payout.action in ("push", "return") else abs(payout.net),
        odds=payout.odds,
        chips=chips.cut(payout.net) if payout.action == "pay" else {},
        carried=wager.is_carried(payout.wager) and not payout.for_dealer and bool(payout.stake),
        for_dealer=payout.for_dealer,
    )


def _burn_counter(round: Round, due: tuple[Place, ...]) -> tuple[int, int]:
    if not due:
        return 0, 0
    burn = Place("burn", due[0].deal)
    placed: Iterator[Place] = (
        draw.place for draw in reversed(round.draws) if draw.place and draw.place.kind != "discard"
    )
    if due[0] != burn:
        placed = dropwhile(lambda place: place.face_up and place.deal == burn.deal, placed)
    return len(list(takewhile(burn.__eq__, placed))), len(list(takewhile(burn.__eq__, due)))
