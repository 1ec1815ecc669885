"""How every screen and report words an amount, a card, a place and a time. Imports no Qt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo

from babel.dates import format_date, format_skeleton

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place
from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.notation import DEFAULT_LOCALE, Notation
from dealer_assist.reports.play import PlayTotals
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


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the capitals of a name or of "Tie Wager" as they are."""
    return text[:1].upper() + text[1:]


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


def signed(amount: Money, notation: Notation) -> str:
    return ("+" if amount > ZERO else "−" if amount else "") + notation.spoken(abs(amount))


def balance(amount: Money, notation: Notation) -> str:
    return signed(amount, notation).removeprefix("+")


def stakes(initial: Money, tie: Money, notation: Notation) -> str:
    if not (initial or tie):
        return "no wager"
    return notation.spoken(initial) + (f" + Tie {notation.spoken(tie)}" if tie else "")


def money(amount: Money | None, notation: Notation) -> str:
    return UNKNOWN if amount is None else notation.booked(amount)


def over_or_short(difference: Money | None, notation: Notation) -> str:
    if not difference:
        return money(difference, notation)
    return f"{notation.booked(abs(difference))} {'over' if difference > ZERO else 'short'}"


def band(play: PlayTotals, notation: Notation) -> str:
    return " to ".join(map(notation.booked, play.band))


def limits_text(view: View, limits: Limits | None = None) -> str:
    limits = limits or view.limits
    return " ".join(range_parts(view, limits.minimum, limits.maximum))


def tie_limits_text(view: View, limits: Limits | None = None) -> str:
    limits = limits or view.limits
    return " ".join(range_parts(view, limits.tie_minimum, limits.tie_maximum))


def coming_limits(view: View, zone: tzinfo | None) -> tuple[str, str] | None:
    """When the limits change, and those that do."""
    if not (coming := view.coming_limits):
        return None
    main, tie = limits_text(view, coming.limits), tie_limits_text(view, coming.limits)
    changes = [main] if main != limits_text(view) or tie == tie_limits_text(view) else []
    changes += [f"Tie {tie}"] if tie != tie_limits_text(view) else []
    return f"{coming.at.astimezone(zone):%H:%M}", ", ".join(changes)


def range_parts(view: View, least: Money, most: Money) -> tuple[str, str]:
    """Parted where a line may break."""
    notation = view.house.notation
    if view.rules.points:
        return f"{notation.spoken(least)} to", f"{notation.spoken(most)} points"
    return f"{notation.priced(least)} to", notation.priced(most)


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


# Devices


def offline_devices(view: View) -> list[str]:
    """Their names, in which the overhead camera and the chip cameras together are just cameras."""
    names = [device.replace("_", " ") for device, link in view.devices.items() if link == "offline"]
    others = [name for name in names if "camera" not in name]
    return [*others, "cameras"] if len(names) - len(others) > 1 else names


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


def _day_and_month(day: date, notation: Notation) -> str:
    if notation.locale == DEFAULT_LOCALE:
        return f"{day:%d %b}"
    return format_skeleton("MMMd", day, locale=notation.locale)


def recent_day(day: date, notation: Notation) -> str:
    """With its weekday, and no year."""
    if notation.locale == DEFAULT_LOCALE:
        return f"{day:%a %d %b}"
    return format_skeleton("MMMEd", day, locale=notation.locale)


def date_and_time(at: datetime, notation: Notation) -> str:
    local = at.astimezone()
    return f"{_day_and_month(local.date(), notation)} {local:%H:%M:%S}"


def subject(table: str, day: date, notation: Notation) -> str:
    return f"Table {table} · gaming day {notation.day_with_weekday(day)}"


@dataclass(frozen=True, slots=True)
class Words:
    names: Mapping[str, str]
    zone: tzinfo | None
    """None for this machine's own."""
    notation: Notation

    def who(self, badge: str | None) -> str:
        if not badge:
            return UNKNOWN
        return f"{self.names[badge]} ({badge})" if badge in self.names else badge

    def everyone(self, badges: Iterable[str]) -> str:
        return ", ".join(map(self.who, badges)) or UNKNOWN

    def time(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        return f"{format_date(local, 'EEE', self.notation.locale)} {local:%H:%M}"

    def second(self, moment: datetime) -> str:
        """Enough to find it on the video. The zone tells the two passes of a clock change apart."""
        local = moment.astimezone(self.zone)
        return f"{self.notation.day(local.date())} {local:%H:%M:%S %Z}"
