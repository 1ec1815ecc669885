"""Tables, times and requests in the pit's words."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place
from dealer_assist.game.money import Money
from dealer_assist.game.wagers import Wager
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api import commands

_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def span(time: timedelta) -> str:
    seconds = max(0, int(time.total_seconds()))
    if seconds < 3600:
        return f"{seconds} s" if seconds < 60 else f"{seconds // 60} min"
    return f"{seconds // 3600} h {seconds // 60 % 60} min" if seconds < 172_800 else f"{time.days} days"


def moment(at: datetime) -> str:
    """To a tenth of a second, to set against the video."""
    return f"{at.astimezone():%H:%M:%S}.{at.microsecond // 100_000}"


def date_and_time(at: datetime) -> str:
    return f"{at.astimezone():%d %b %H:%M:%S}"


def card_text(card: Card) -> str:
    return f"{card[0].replace('T', '10')} of {_SUITS[card[1]]}"


def place_text(place: Place | None) -> str:
    if place is None:
        return "Held"
    name = f"Seat {place.seat}" if place.seat else place.kind.capitalize()
    return f"{name}, war" if place.deal and place.face_up else name


def request_text(fields: Mapping[str, Any], wagers: Mapping[int, Wager] | None = None) -> str:
    """What a command does, and why. `wagers` are the round's before it."""
    try:
        command = commands.read_command(dict(fields))
    except Mistake:
        return "A request that this version cannot read."
    what = _fix(command, wagers) if isinstance(command, commands.Correction) else _order(command)
    reason = getattr(command, "reason", None)
    return f"{what}: “{reason}”." if reason else f"{what}."


def stakes(initial: Money, tie: Money) -> str:
    return initial.spoken + (f" + Tie {tie.spoken}" if tie else "") if initial or tie else "no wager"


def _fix(fix: commands.Correction, wagers: Mapping[int, Wager] | None) -> str:
    match fix:
        case commands.CorrectWager(seat=seat):
            old = (wagers or {}).get(seat, Wager())
            was = "" if wagers is None else f" from {stakes(old.initial, old.tie)}"
            tip = f", and {fix.for_dealer.spoken} for the dealer" if fix.for_dealer else ""
            return f"Change seat {seat}{was} to {stakes(fix.initial, fix.tie)}{tip}"
        case commands.SkipSeat(seat=seat):
            return f"Return the wager at seat {seat}, which got no card"
        case commands.CorrectDecision(seat=seat, choice=choice, tie=tie):
            return f"Change seat {seat} to {choice}" + (f", with Tie {tie.spoken}" if tie else "")
        case commands.ChangeCard(draw=draw, card=card):
            return f"Change draw {draw} to the {card_text(card)}"
        case commands.InsertCard(before=before, card=card):
            where = f"before draw {before}" if before else "last"
            return f"Put in {f'the {card_text(card)}' if card else 'a card'} that the shoe missed, {where}"
        case commands.RemoveCard(draw=draw):
            return f"Take out draw {draw}, which was {'the cover card' if fix.cover_card else 'no card'}"
        case commands.DiscardCard(draw=draw):
            return f"Burn draw {draw}"
        case commands.CorrectBurns(burned=burned):
            return f"Count only these draws as burns: {', '.join(map(str, burned)) or 'none'}"
    return f"Void round {fix.round}" if fix.round else "Void the round"


def _order(command: commands.Command) -> str:
    match command:
        case commands.AnswerDealer(approve=approve):
            return f"{'Approve' if approve else 'Deny'} the dealer's request"
        case commands.SetLimits():
            return _limits(command)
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


def _limits(command: commands.SetLimits) -> str:
    def between(least: Money | None, most: Money | None) -> str:
        if least is not None:
            return f"{least.spoken} or more" if most is None else f"{least.spoken} to {most.spoken}"
        return "" if most is None else f"up to {most.spoken}"

    tie = between(command.tie_minimum, command.tie_maximum)
    terms = (
        between(command.minimum, command.maximum),
        tie and f"Tie {tie}",
        command.at and f"from {date_and_time(command.at)}",
        not command.seated_keep_minimum and "for seated players too",
    )
    return "Set the limits: " + (", ".join(term for term in terms if term) or "as they are")
