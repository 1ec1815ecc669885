"""Chip readings for a staged table, and its wagers in words."""

from dealer_assist.game.money import Money
from dealer_assist.game.notation import PLAIN
from dealer_assist.table.api.signals import ChipsRead


def seen(table, seat, **spots):
    return table.do("chips_seen", seat=seat, **spots)


def cameras(table, seat, trusted=True, unsettled=(), **spots):
    read = {spot: lies if lies in ("some", None) else Money.parse(lies) for spot, lies in spots.items()}
    return table.signal(ChipsRead(seat, read, trusted, frozenset(unsettled)))


def standing(table):
    return {each.seat: _in_words(each.wager) for each in table.view.seats if each.wager}


def playing(table):
    return {hand.seat: _in_words(hand.wager) for hand in table.view.round.hands}


def _in_words(wager):
    tie = f", tie {PLAIN.spoken(wager.tie)} {wager.tie_origin}" if wager.tie else ""
    return f"{PLAIN.spoken(wager.initial)} {wager.initial_origin}{tie}"
