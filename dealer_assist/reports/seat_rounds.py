"""A table's rounds, seat by seat, as surveillance's checks take them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import cast

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.payouts import net, payouts
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Wager
from dealer_assist.protection.facts import LateChange, SeatRound
from dealer_assist.reports.books import Books, RuleSets, by_round, read_heading
from dealer_assist.reports.chip_incidents import INCIDENT_KINDS, ChipIncident, chip_incidents
from dealer_assist.reports.corrections import WagerChange, wager_changes
from dealer_assist.reports.house import HouseHistory
from dealer_assist.table.api.commands import CorrectWager
from dealer_assist.table.model.play_events import RoundCorrected, RoundSettled
from dealer_assist.table.model.round import Round
from dealer_assist.table.storage.upgrades import read_event

_Story = Sequence[RoundCorrected | RoundSettled]
"""One round's corrections and settlements, in order."""


def seat_rounds(books: Books, days: Iterable[date]) -> Iterator[SeatRound]:
    """Every seat of those days' rounds, as last settled."""
    table, rule_sets, history = read_heading(books).table, RuleSets(books), HouseHistory(books)
    for day in days:
        locale = history.on(day).locale
        late_bets, rounds = defaultdict(list), books.pick([RoundCorrected.kind, RoundSettled.kind], day=day)
        for raised in chip_incidents(books.of_rounds(INCIDENT_KINDS, {entry.round or 0 for entry in rounds})):
            if raised.incident.code == "late_bet":
                late_bets[raised.incident.round].append(raised)
        for entries in by_round(rounds):
            story = [cast(RoundCorrected | RoundSettled, read_event(entry)) for entry in entries]
            if settled := [event.record for event in story if isinstance(event, RoundSettled)]:
                rules = rule_sets.meant_by(entries[-1], settled[-1].rules_version)
                bets = {
                    incident.seat: incident
                    for incident, entry in late_bets.get(settled[-1].number, ())
                    if entries[-1].follows(entry) or entry.follows(entries[0])
                }
                lowered = _lowered_by(
                    zip((entry.actor for entry in entries), story, strict=True), settled[-1]
                )
                for seat in _seats(table, settled[-1], rules, locale, story, bets):
                    yield replace(seat, lowered_by=lowered[seat.seat]) if seat.seat in lowered else seat


def _lowered_by(acts: Iterable[tuple[str, RoundCorrected | RoundSettled]], round: Round) -> dict[int, str]:
    """At each seat where carried amounts ended up lower, the dealer who first changed them."""
    first: dict[int, tuple[str, Wager]] = {}
    for dealer, event in acts:
        for change in wager_changes(event) if isinstance(event, RoundCorrected) else ():
            first.setdefault(change.seat, (dealer, change.before))
    return {
        seat: dealer
        for seat, (dealer, before) in first.items()
        if WagerChange(seat, before, round.wagers.get(seat, Wager())).only_lowers_a_guess
    }


def _seats(
    table: str, round: Round, rules: Rules, locale: str, story: _Story, late_bets: Mapping[int, ChipIncident]
) -> Iterator[SeatRound]:
    # A seat that a correction took out counts too, if the round had been settled with it in.
    settled = (event.gains for event in story if isinstance(event, RoundSettled))
    for seat in sorted({*round.seats}.union(*settled)):
        wager, decision = round.wagers.get(seat, Wager()), round.decisions.get(seat)
        yield SeatRound(
            table=table,
            round=round.number,
            at=round.opened_at,
            dealer=round.dealer,
            seat=seat,
            player=round.players.get(seat),
            rules=rules,
            initial=wager.initial,
            tie=wager.tie,
            war_tie=decision.tie if decision else ZERO,
            net=net(round.payouts, seat),
            void=round.void,
            late=_late_change(round, rules, seat, story),
            late_bet=_late_bet(round, rules, late_bets[seat]) if seat in late_bets else None,
            correction_gain=_correction_gain(seat, story),
            locale=locale,
        )


def _late_change(round: Round, rules: Rules, seat: int, story: _Story) -> LateChange | None:
    first = next((event for event in story if isinstance(event, RoundCorrected)), None)
    if first is None or round.void:
        return None
    before, now = first.wagers_before.get(seat, Wager()), round.wagers.get(seat, Wager())
    if (before.initial, before.tie) == (now.initial, now.tie):
        return None
    unchanged = net(payouts(rules, {seat: before}, round.decisions, round.layout(rules)), seat)
    return LateChange(
        now.initial - before.initial, now.tie - before.tie, net(round.payouts, seat) - unchanged
    )


def _late_bet(round: Round, rules: Rules, bet: ChipIncident) -> LateChange | None:
    """Only one on the first deal, whose odds the check knows."""
    wager = round.wagers.get(bet.seat)
    if wager is None or round.void or bet.deals:
        return None
    tried = replace(wager, tie=bet.seen) if bet.spot == "tie" else replace(wager, initial=bet.seen)
    would_have = net(payouts(rules, {bet.seat: tried}, round.decisions, round.layout(rules)), bet.seat)
    return LateChange(
        tried.initial - wager.initial, tried.tie - wager.tie, would_have - net(round.payouts, bet.seat)
    )


def _correction_gain(seat: int, story: _Story) -> Money | None:
    gain, unpriced = None, False
    for event in story:
        if isinstance(event, RoundSettled):
            if unpriced and not event.first:
                gain = (gain or ZERO) + event.gains.get(seat, ZERO)
            unpriced = False
        elif any(fix["do"] != CorrectWager.do and fix.get("seat", seat) == seat for fix in event.fixes):
            gain, unpriced = gain or ZERO, True
    return gain
