"""What the sign tells the players now: whether to wager, who is at war, and who has won."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from dealer_assist.game.notation import Notation
from dealer_assist.table.api.view import HandView, RoundView, SessionView, View
from ui.situation import awaiting_the_pit, has_alert, open_round
from ui.wording import balance, capital

Mood = Literal["calm", "war", "win"]
Status = Literal["empty", "playing", "tied", "at war", "won", "out"]

_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Player:
    seat: int
    name: str | None
    status: Status


@dataclass(frozen=True, slots=True)
class Moment:
    headline: str
    detail: str = ""
    mood: Mood = "calm"
    players: tuple[Player, ...] = ()
    """From the left as the players see it. They face the dealer, so seat 1 is on their right."""


_ON_HOLD = Moment("ONE MOMENT", "Play is on hold")


def moment_of(view: View) -> Moment:
    round_, playing = view.round, open_round(view)
    if view.phase == "closed" and not playing:
        return Moment("TABLE CLOSED")
    if is_in_doubt(view):
        return Moment("ONE MOMENT", "The dealer is checking the cards")
    if has_alert(view, "storage_failed"):
        return _ON_HOLD
    players = _players(view, round_ if round_ and not round_.void else None)
    if playing:
        return _in_a_round(view, playing, players)
    if view.session and view.session.over:
        return _game_over(view.session, players, view.house.notation)
    if any(alert.blocking for alert in view.alerts):
        return Moment("TABLE PAUSED") if has_alert(view, "paused") else _ON_HOLD
    if view.held and view.phase == "betting":
        # The table opens a round only at its second card, but wagers close at the first.
        return _dealing(_players(view, None))
    return _between_rounds(view, players)


def is_in_doubt(view: View) -> bool:
    """The screen may not match the felt, so nobody is told that they have won."""
    round_ = view.round
    return bool(
        has_alert(view, "check_felt") or (round_ and round_.withheld) or awaiting_the_pit(view, round_)
    )


def _dealing(players: tuple[Player, ...]) -> Moment:
    return Moment("NO MORE WAGERS", "The higher card wins. Aces are high", players=players)


def _in_a_round(view: View, round_: RoundView, players: tuple[Player, ...]) -> Moment:
    if view.phase not in ("decision", "war"):
        return _dealing(players)
    if tied := [player for player in players if player.status == "tied"]:
        choice = "place a War Wager, or surrender" if view.rules.surrender else "place a War Wager"
        return Moment("WAR?", f"{capital(_who(tied))} tied: {choice}", "war", players)
    who = capital(_who([player for player in players if player.status == "at war"]))
    due = any(hand.war_due for hand in round_.hands)
    return Moment(
        "WAR!", f"{who}: place your War Wager" if due else f"{who} against the dealer", "war", players
    )


def _between_rounds(view: View, players: tuple[Player, ...]) -> Moment:
    round_ = view.round
    invitation = "A new shoe is on its way" if view.phase == "no_shoe" else "Place your wagers"
    if round_ and round_.void:
        return Moment(invitation.upper(), "The last round was void", players=players)
    if winners := [player for player in players if player.status == "won"]:
        won_a_war = round_ and len(winners) == 1 and any(hand.outcome == "war_win" for hand in round_.hands)
        headline = f"{_wins(winners)} the war" if won_a_war else _wins(winners)
        return Moment(headline.upper(), invitation, "win", players)
    return Moment(invitation.upper(), "Beat the dealer’s card to win. Aces are high", players=players)


def _game_over(session: SessionView, players: tuple[Player, ...], notation: Notation) -> Moment:
    first = {each.seat: each.stack for each in session.standings if each.rank == 1}
    if not first:
        return Moment("GAME OVER")
    players = tuple(Player(each.seat, each.name, "won" if each.seat in first else "out") for each in players)
    headline = _wins([player for player in players if player.status == "won"])
    points = balance(max(first.values()), notation)
    return Moment(headline.upper(), f"The game is over: {points} points", "win", players)


def _players(view: View, round_: RoundView | None) -> tuple[Player, ...]:
    # Once wagers have changed, a named player may have moved into the seat that won.
    stale = view.undoes == "wager" and any(seat.name for seat in view.seats)
    statuses = {hand.seat: _status(hand) for hand in round_.hands} if round_ and not stale else {}
    return tuple(
        Player(seat.seat, seat.name, statuses.get(seat.seat, "playing" if seat.wager else "empty"))
        for seat in reversed(view.seats)
    )


def _status(hand: HandView) -> Status:
    if hand.outcome is None:
        return "playing"
    if hand.outcome == "returned":
        return "empty"
    if hand.wager.tie_alone:
        return "won" if hand.outcome == "tie" else "out"
    if hand.outcome == "tie":
        return "at war" if hand.decision else "tied"
    return "won" if hand.outcome in ("win", "war_win", "war_tie") else "out"


def _wins(winners: Sequence[Player]) -> str:
    if len(winners) > _MOST_NAMED:
        return f"{len(winners)} winners"
    return f"{_who(winners)} {'win' if winners[1:] else 'wins'}"


def _who(players: Sequence[Player]) -> str:
    """Such as "seats 2 and 5", or "Ana and seat 5"."""
    players = sorted(players, key=lambda player: player.seat)
    if any(player.name for player in players):
        return _listed([player.name or f"seat {player.seat}" for player in players])
    return f"seat{'s' * (len(players) > 1)} {_listed([str(player.seat) for player in players])}"


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
