"""How every screen and report words an amount, a card, a place, a time and a request. Imports no Qt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from typing import Any

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place
from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.notation import PLAIN, Notation
from dealer_assist.game.wagers import Wager
from dealer_assist.mistakes import Mistake
from dealer_assist.reports.play import PlayTotals
from dealer_assist.table.api import commands
from dealer_assist.table.api.fields import Moved
from dealer_assist.table.api.view import CardView, Limits, View

UNKNOWN = "–"
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
CHIPS_MOVED: dict[Moved, str] = {
    "not_yet": "Not yet",
    "screen": "As the screen said",
    "felt": "As the felt shows",
}
"""The dealer's answers to "Have chips moved?"."""
_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}


# Numbers


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def ordinal(rank: int) -> str:
    return f"{rank}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(rank, 'th') }"


def percent(share: float | None) -> str:
    return UNKNOWN if share is None else f"{share:.1%}"


def pace(play: PlayTotals) -> str:
    return UNKNOWN if play.rounds_per_hour is None else f"{play.rounds_per_hour:,.0f}"


# Amounts. A screen drops .00, as a dealer does in speech; a report keeps it, so that columns line up.


def signed(amount: Money, notation: Notation = PLAIN) -> str:
    return ("+" if amount > ZERO else "−" if amount else "") + notation.spoken(abs(amount))


def balance(amount: Money, notation: Notation = PLAIN) -> str:
    return signed(amount, notation).removeprefix("+")


def stakes(initial: Money, tie: Money, notation: Notation = PLAIN) -> str:
    if not (initial or tie):
        return "no wager"
    return notation.spoken(initial) + (f" + Tie {notation.spoken(tie)}" if tie else "")


def money(amount: Money | None, notation: Notation = PLAIN) -> str:
    return UNKNOWN if amount is None else notation.booked(amount)


def over_or_short(difference: Money | None, notation: Notation = PLAIN) -> str:
    if not difference:
        return money(difference, notation)
    return f"{notation.booked(abs(difference))} {'over' if difference > ZERO else 'short'}"


def band(play: PlayTotals, notation: Notation = PLAIN) -> str:
    return " to ".join(map(notation.booked, play.band))


def limits_text(view: View, limits: Limits | None = None) -> str:
    limits = limits or view.limits
    return _range(view, limits.minimum, limits.maximum)


def tie_limits_text(view: View, limits: Limits | None = None) -> str:
    limits = limits or view.limits
    return _range(view, limits.tie_minimum, limits.tie_maximum)


def coming_limits(view: View, zone: tzinfo | None) -> tuple[str, str] | None:
    """When the limits change, and those that do."""
    if not (coming := view.coming_limits):
        return None
    main, tie = limits_text(view, coming.limits), tie_limits_text(view, coming.limits)
    changes = [main] if main != limits_text(view) or tie == tie_limits_text(view) else []
    changes += [f"Tie {tie}"] if tie != tie_limits_text(view) else []
    return f"{coming.at.astimezone(zone):%H:%M}", ", ".join(changes)


def _range(view: View, least: Money, most: Money) -> str:
    notation = view.house.notation
    if view.rules.points:
        return f"{notation.spoken(least)} to {notation.spoken(most)} points"
    return f"{notation.priced(least)} to {notation.priced(most)}"


# Cards and places


def card_name(card: Card) -> str:
    return f"{_RANK_NAMES.get(card.rank, card.rank)} of {SUIT_NAMES[card.suit]}"


def draw_name(draw: CardView) -> str:
    return card_name(draw.card) if draw.card else "unread card" if draw.face == "unread" else "face down"


def seats_name(seats: Iterable[int]) -> str:
    numbers = sorted(set(seats))
    return f"seat{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


def place_name(place: Place | None) -> str:
    if place is None:
        return "held"
    name = {"seat": f"seat {place.seat}", "discard": "set aside"}.get(place.kind, place.kind)
    return f"{name}, war" if place.deal and place.face_up else name


# Times and people


def span(time: timedelta) -> str:
    seconds = max(0, int(time.total_seconds()))
    if seconds < 3600:
        return f"{seconds} s" if seconds < 60 else f"{seconds // 60} min"
    return f"{seconds // 3600} h {seconds // 60 % 60} min" if seconds < 172_800 else f"{time.days} days"


def hours(time: timedelta) -> str:
    return "{}:{:02}".format(*divmod(round(time / timedelta(minutes=1)), 60))


def moment(at: datetime) -> str:
    """To a tenth of a second, to set against the video."""
    return f"{at.astimezone():%H:%M:%S}.{at.microsecond // 100_000}"


def date_and_time(at: datetime) -> str:
    return f"{at.astimezone():%d %b %H:%M:%S}"


def subject(table: str, day: date, notation: Notation = PLAIN) -> str:
    return f"Table {table} · gaming day {notation.day_with_weekday(day)}"


@dataclass(frozen=True, slots=True)
class Words:
    names: Mapping[str, str]
    zone: tzinfo | None
    """None for this machine's own."""
    notation: Notation = PLAIN

    def who(self, badge: str | None) -> str:
        if not badge:
            return UNKNOWN
        return f"{self.names[badge]} ({badge})" if badge in self.names else badge

    def everyone(self, badges: Iterable[str]) -> str:
        return ", ".join(map(self.who, badges)) or UNKNOWN

    def time(self, moment: datetime) -> str:
        return f"{moment.astimezone(self.zone):%a %H:%M}"

    def second(self, moment: datetime) -> str:
        """Enough to find it on the video. The zone tells the two passes of a clock change apart."""
        local = moment.astimezone(self.zone)
        return f"{self.notation.day(local.date())} {local:%H:%M:%S %Z}"


# Requests


def request_text(
    fields: Mapping[str, Any], wagers: Mapping[int, Wager] | None = None, notation: Notation = PLAIN
) -> str:
    """What a command does, and why. `wagers` are the round's before it."""
    try:
        command = commands.read_command(dict(fields))
    except Mistake:
        return "A request that this version cannot read."
    what = (
        _fix(command, wagers, notation)
        if isinstance(command, commands.Correction)
        else _order(command, notation)
    )
    reason = getattr(command, "reason", None)
    return f"{what}: “{reason}”." if reason else f"{what}."


def request_lines(
    fields: Mapping[str, Any], wagers: Mapping[int, Wager] | None = None, notation: Notation = PLAIN
) -> list[str]:
    """As `request_text`, with each of several fixes on a line of its own."""
    if not (fixes := fields.get("fixes")):
        return [request_text(fields, wagers, notation)]
    return [
        *(request_text(fix, wagers, notation) for fix in fixes),
        f"Reason: “{fields.get('reason', UNKNOWN)}”.",
    ]


def _fix(fix: commands.Correction, wagers: Mapping[int, Wager] | None, notation: Notation) -> str:
    match fix:
        case commands.Correct(fixes=fixes):
            return ". ".join(_fix(each, wagers, notation) for each in fixes)
        case commands.CorrectWager(seat=seat, no_amount=True):
            return f"Put seat {seat} in, with its amount to follow"
        case commands.CorrectWager(seat=seat):
            old = (wagers or {}).get(seat, Wager())
            was = "" if wagers is None else f" from {stakes(old.initial, old.tie, notation)}"
            tip = f", and {notation.spoken(fix.for_dealer)} for the dealer" if fix.for_dealer else ""
            return f"Change seat {seat}{was} to {stakes(fix.initial, fix.tie, notation)}{tip}"
        case commands.SkipSeat(seat=seat):
            return f"Return the wager at seat {seat}, which got no card"
        case commands.CorrectDecision(seat=seat, choice=choice, tie=tie):
            return f"Change seat {seat} to {choice}" + (f", with Tie {notation.spoken(tie)}" if tie else "")
        case commands.ChangeCard(draw=draw, card=card):
            return f"Change draw {draw} to the {card_name(card)}"
        case commands.InsertCard(before=before, card=card):
            where = f"before draw {before}" if before else "last"
            return f"Put in {f'the {card_name(card)}' if card else 'a card'} that the shoe missed, {where}"
        case commands.RemoveCard(draw=draw):
            return f"Take out draw {draw}, which was {'the cover card' if fix.cover_card else 'no card'}"
        case commands.DiscardCard(draw=draw):
            return f"Burn draw {draw}"
        case commands.CorrectBurns(burned=burned):
            return f"Count only these draws as burns: {', '.join(map(str, burned)) or 'none'}"
    return f"Void round {fix.round}" if fix.round else "Void the round"


def _order(command: commands.Command, notation: Notation) -> str:
    match command:
        case commands.AnswerDealer(approve=approve):
            return f"{'Approve' if approve else 'Deny'} the dealer's request"
        case commands.SetLimits():
            return _limits(command, notation)
        case commands.ClearBatch(colour=colour):
            return f"Clear the {colour or 'held'} batch, to be shuffled again"
        case commands.RuleOnCards(ruling=ruling):
            return "End the shoe" if ruling == "end_shoe" else "Play on with these cards"
        case commands.AddStaff(badge=badge, name=name, role=role):
            return f"Add badge {badge}, {name}, as {role}"
        case commands.DisableStaff(badge=badge) | commands.EnableStaff(badge=badge):
            return f"{command.do.removesuffix('_staff').capitalize()} badge {badge}"
        case commands.HandShuffle():
            return "Shuffle the next batch by hand"
        case commands.Acknowledge(code=code):
            return f"Clear the {code.replace('_', ' ')} notice"
        case commands.CallFloor(on=False):
            return "Answer the dealer's call"
    return command.do.replace("_", " ").capitalize()


def _limits(command: commands.SetLimits, notation: Notation) -> str:
    def between(least: Money | None, most: Money | None) -> str:
        if least is not None:
            return (
                f"{notation.spoken(least)} or more"
                if most is None
                else f"{notation.spoken(least)} to {notation.spoken(most)}"
            )
        return "" if most is None else f"up to {notation.spoken(most)}"

    tie = between(command.tie_minimum, command.tie_maximum)
    terms = (
        between(command.minimum, command.maximum),
        tie and f"Tie {tie}",
        command.at and f"from {date_and_time(command.at)}",
        not command.seated_keep_minimum and "for seated players too",
    )
    return "Set the limits: " + (", ".join(term for term in terms if term) or "as they are")
