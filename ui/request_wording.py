"""A command as a sentence, for whoever must approve it or reads of it later. Imports no Qt."""

from collections.abc import Mapping, Sequence
from typing import Any

from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from dealer_assist.game.wagers import Wager
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api import commands
from dealer_assist.table.api.view import MarkerView
from ui.wording import UNKNOWN, card_name, date_and_time, stakes


def request_text(
    fields: Mapping[str, Any],
    notation: Notation,
    wagers: Mapping[int, Wager] | None = None,
    markers: Sequence[MarkerView] = (),
) -> str:
    """What a command does, and why. `wagers` are the round's before it, and `markers` the unpaid ones."""
    try:
        command = commands.read_command(dict(fields))
    except Mistake:
        return "A request that this version cannot read."
    if isinstance(command, commands.Correction):
        what = _fix(command, wagers, notation)
    elif isinstance(command, commands.OnMarker):
        what = _on_marker(command, markers, notation)
    else:
        what = _order(command, notation)
    reason = getattr(command, "reason", None)
    return f"{what}: “{reason}”." if reason else f"{what}."


def request_lines(
    fields: Mapping[str, Any], notation: Notation, wagers: Mapping[int, Wager] | None = None
) -> list[str]:
    """As `request_text`, with each of several fixes on a line of its own."""
    if not (fixes := fields.get("fixes")):
        return [request_text(fields, notation, wagers)]
    return [
        *(request_text(fix, notation, wagers) for fix in fixes),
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


def _on_marker(command: commands.OnMarker, unpaid: Sequence[MarkerView], notation: Notation) -> str:
    named = (each for each in unpaid if each.number == command.number)
    marker = next((each for each in named if command.issued_at in (None, each.issued_at)), None)
    owed = f" ({notation.in_currency(marker.currency).priced(marker.owed)} owed)" if marker else ""
    if isinstance(command, commands.RepayMarker):
        return f"Take {notation.priced(command.amount)} in chips against marker {command.number}{owed}"
    return f"Pass marker {command.number}{owed} to the cage"


def _order(command: commands.Command, notation: Notation) -> str:
    match command:
        case commands.AnswerDealer(approve=approve):
            return f"{'Approve' if approve else 'Deny'} the dealer's request"
        case commands.Marker(seat=seat, amount=amount):
            return f"Issue a marker of {notation.priced(amount)} to the player at seat {seat}"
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
        if least is None:
            return "" if most is None else f"up to {notation.spoken(most)}"
        return f"{notation.spoken(least)} " + ("or more" if most is None else f"to {notation.spoken(most)}")

    tie = between(command.tie_minimum, command.tie_maximum)
    terms = (
        between(command.minimum, command.maximum),
        tie and f"Tie {tie}",
        command.at and f"from {date_and_time(command.at, notation)}",
        not command.seated_keep_minimum and "for seated players too",
    )
    return "Set the limits: " + (", ".join(term for term in terms if term) or "as they are")
