"""What only shows across many rounds or many tables: surveillance's concerns, and a player's cash."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import NamedTuple, cast

from dealer_assist.game.by_currency import by_currency
from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.game.notation import DEFAULT_CURRENCY
from dealer_assist.game.payouts import net, payouts
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Wager
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.alerts import PitAlert
from dealer_assist.pit.pit import Pit
from dealer_assist.protection.facts import Concern, LateChange, RoundRef, SeatRound, worded
from dealer_assist.protection.surveillance import concerns
from dealer_assist.reports.books import Books, RuleSets, by_round, read_heading
from dealer_assist.reports.cash import read_buy_ins
from dealer_assist.reports.chip_incidents import INCIDENT_KINDS, ChipIncident, chip_incidents
from dealer_assist.reports.house import HouseHistory, HouseTerms
from dealer_assist.reports.ratings import cash_by_player
from dealer_assist.table.api.codes import code_in, code_key
from dealer_assist.table.api.commands import CorrectWager
from dealer_assist.table.model.play_events import RoundCorrected, RoundSettled
from dealer_assist.table.model.round import Round
from dealer_assist.table.storage.upgrades import read_event

_Story = Sequence[RoundCorrected | RoundSettled]
"""One round's corrections and settlements, in order."""


@dataclass(frozen=True, slots=True)
class SurveyFinding:
    alert: PitAlert
    rounds: tuple[RoundRef, ...] = ()
    """To review on video."""


class _Cash(NamedTuple):
    """What one player bought in for at one table, in one currency."""

    table: str
    amount: Money
    house: HouseTerms

    @property
    def currency(self) -> str:
        return self.house.currency


def survey(pit: Pit, today: Mapping[str, date], now: datetime) -> list[SurveyFinding]:
    """`today` is each table's gaming day. The day before it is read too."""
    seats: list[SeatRound] = []
    cash: dict[tuple[str, date], list[_Cash]] = defaultdict(list)
    numbers: dict[str, str] = {}
    found = []
    for table, day in sorted(today.items()):
        try:
            books = pit.books(table, checked=False)
            if read_heading(books).practice:
                continue
            seats += seat_rounds(books, [day - timedelta(days=1), day])
            for player, taken in _cash_at(table, books, day):
                cash[numbers.setdefault(code_key(player), code_in(player)), day].append(taken)
        except Mistake as mistake:
            text = f"Its rounds are left out of the surveillance checks. {mistake}"
            found.append(
                SurveyFinding(PitAlert(f"{table}:not_surveyed:{day}", table, "not_surveyed", text, now))
            )
    return [*found, *map(finding_of, concerns(seats)), *_cash_across_tables(cash, now)]


def _cash_at(table: str, books: Books, day: date) -> Iterator[tuple[str, _Cash]]:
    history = HouseHistory(books)
    for currency, buy_ins in by_currency(read_buy_ins(books, day)).items():
        house = history.on(day, currency)
        for player, amount in cash_by_player(buy_ins).items():
            yield player, _Cash(table, amount, house)


def _key(currency: str, *parts: object) -> str:
    """A dollar alert's key has no currency, so that one acknowledged before an upgrade stays so."""
    return ":".join(map(str, parts)) + f":{currency}" * (currency != DEFAULT_CURRENCY)


def finding_of(concern: Concern) -> SurveyFinding:
    """An acknowledgement covers it as it grows, until it takes in a round of a later date."""
    last = concern.rounds[-1]
    key = _key(concern.currency, concern.code, concern.subject, last.at.date())
    return SurveyFinding(PitAlert(key, last.table, concern.code, concern.evidence, last.at), concern.rounds)


def _cash_across_tables(
    cash: Mapping[tuple[str, date], Sequence[_Cash]], now: datetime
) -> Iterator[SurveyFinding]:
    for (player, day), everywhere in cash.items():
        for currency, alike in by_currency(everywhere).items():
            amount, tables = total(each.amount for each in alike), sorted({each.table for each in alike})
            levels = [(each.house.levels.report, each.amount) for each in alike if each.house.levels.report]
            # A table that took more than its own level has raised its own notice.
            if any(amount > level for level, _ in levels) and all(own <= level for level, own in levels):
                said = worded(amount, alike[-1].house.notation)
                text = f"Player {player} has bought in for {said} in cash at {', '.join(tables)}."
                key = _key(currency, "cash_across", player, day)
                yield SurveyFinding(PitAlert(key, tables[-1], "cash_across", text, now))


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
                yield from _seats(table, settled[-1], rules, locale, story, bets)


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
