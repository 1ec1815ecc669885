"""Feeds every card of the shoe, burns included, to the protection checks, and flags what they find."""

from dealer_assist.game.cards import Card
from dealer_assist.protection.shoe_checks import Watch
from dealer_assist.table.model.change import Change, Watching
from dealer_assist.table.model.shoe import CardsFlagged, FlagWithdrawn

LONGEST_REBUILD = 1_000
"""Draws. It is more than any shoe holds, and bounds a continuous one."""


def watch_cards(change: Change) -> None:
    """Brings the checks up to the last draw. A restart or an amended card starts them afresh."""
    state, watching = change.state, change.watching
    if not (state.shoe.in_play and change.status.config.table.card_checks):
        return
    watched, last, out_since = state.watched, state.play.last_draw, _out_since(change)
    if watching is None or (watching.shoe, watching.amendments) != (state.shoe.number, watched.amendments):
        watching = _afresh(change)
    found = set()
    watch, returned = watching.watch, watching.out_since == out_since
    for draw, card in _values(change, watching.last_draw + 1, last).items():
        if not returned and (draw >= out_since or state.rules.shuffle == "continuous"):
            watch, returned = watch.returned(()), draw >= out_since
        watch, findings = watch.after(card)
        for finding in findings:
            found.add(finding.code)
            flagged = any(flag.code == finding.code for flag in change.state.watched.flags)
            if draw >= out_since and draw > watched.ruled_through and not flagged:
                change.emit(CardsFlagged(finding.code, state.shoe.batch or "", draw, finding.cards))
    # Only a read that the floor overrules can lower a count, and then the surplus was the reader's.
    for flag in change.state.watched.flags if change.approver else ():
        looked_again = flag.draw > watching.last_draw and flag.draw >= out_since
        if flag.code == "surplus_card" and looked_again and flag.code not in found:
            change.emit(FlagWithdrawn(flag.code))
    seen_since = out_since if returned else watching.out_since
    change.watching = watching._replace(watch=watch, out_since=seen_since, last_draw=last)


def _out_since(change: Change) -> int:
    """The first draw that cannot have gone back into the shoe."""
    state = change.state
    if state.rules.shuffle != "continuous":
        return state.watched.out_since
    round = state.play.open_round
    dealt = [draw for draw in round.draws if draw.ruling != "discard"] if round else []
    return min((draw.id for draw in (*dealt, *state.play.held)), default=state.play.last_draw + 1)


def _afresh(change: Change) -> Watching:
    state, watched = change.state, change.state.watched
    if change.watching and change.watching.shoe == state.shoe.number:
        watch = change.watching.at_first
    else:
        shoes = (_values(change, max(first, last - LONGEST_REBUILD), last) for first, last in watched.recent)
        recent = [list(shoe.values()) for shoe in shoes]
        watch = Watch.start(state.rules.decks_per_shoe, state.rules.shuffle == "continuous", recent)
    first = max(watched.first_draw, state.play.last_draw - LONGEST_REBUILD)
    return Watching(watch, watch, state.shoe.number, watched.amendments, first, first - 1)


def _values(change: Change, first: int, last: int) -> dict[int, Card | None]:
    amended, stored = change.state.watched.amended, min(last, change.before.play.last_draw)
    secrets = [*(change.records.secrets(first, stored) if first <= stored else ()), *change.secrets]
    read = {secret.draw: Card(secret.card) for secret in secrets}
    real = (draw for draw in range(first, last + 1) if draw not in amended or amended[draw])
    return {draw: amended.get(draw) or read.get(draw) for draw in real}
