"""Feeds every card of the shoe, burns included, to the protection checks, and flags what they find."""

from dealer_assist.game.cards import Card
from dealer_assist.protection.shoe_checks import ShoeChecks
from dealer_assist.table.model.change import Change, RunningChecks
from dealer_assist.table.model.shoe import CardsFlagged, FlagWithdrawn

LONGEST_REBUILD = 1_000
"""Draws. It is more than any shoe holds, and bounds a continuous one."""


def check_cards(change: Change) -> None:
    """Brings the checks up to the last draw. A restart or an amended card starts them afresh."""
    state, running_checks = change.state, change.running_checks
    if not (state.shoe.in_play and change.status.config.table.card_checks):
        return
    card_checks, last, out_since = state.card_checks, state.play.last_draw, _out_since(change)
    as_of = state.shoe.number, card_checks.amendments
    if running_checks is None or (running_checks.shoe, running_checks.amendments) != as_of:
        running_checks = _afresh(change)
    found = set()
    checks, returned = running_checks.current, running_checks.out_since == out_since
    for draw, card in _values(change, running_checks.last_draw + 1, last).items():
        if not returned and (draw >= out_since or state.rules.shuffle == "continuous"):
            checks, returned = checks.returned(()), draw >= out_since
        checks, findings = checks.after(card)
        for finding in findings:
            found.add(finding.code)
            flagged = any(flag.code == finding.code for flag in change.state.card_checks.flags)
            if draw >= out_since and draw > card_checks.ruled_through and not flagged:
                change.emit(CardsFlagged(finding.code, state.shoe.batch or "", draw, finding.cards))
    # Only a read that the floor overrules can lower a count, and then the surplus was the reader's.
    for flag in change.state.card_checks.flags if change.approver else ():
        looked_again = flag.draw > running_checks.last_draw and flag.draw >= out_since
        if flag.code == "surplus_card" and looked_again and flag.code not in found:
            change.emit(FlagWithdrawn(flag.code))
    seen_since = out_since if returned else running_checks.out_since
    change.running_checks = running_checks._replace(current=checks, out_since=seen_since, last_draw=last)


def _out_since(change: Change) -> int:
    """The first draw that cannot have gone back into the shoe."""
    state = change.state
    if state.rules.shuffle != "continuous":
        return state.card_checks.out_since
    round = state.play.open_round
    dealt = [draw for draw in round.draws if draw.ruling != "discard"] if round else []
    return min((draw.id for draw in (*dealt, *state.play.held)), default=state.play.last_draw + 1)


def _afresh(change: Change) -> RunningChecks:
    state, card_checks = change.state, change.state.card_checks
    if change.running_checks and change.running_checks.shoe == state.shoe.number:
        checks = change.running_checks.when_loaded
    else:
        shoes = (
            _values(change, max(first, last - LONGEST_REBUILD), last) for first, last in card_checks.recent
        )
        recent = [list(shoe.values()) for shoe in shoes]
        checks = ShoeChecks.start(state.rules.decks_per_shoe, state.rules.shuffle == "continuous", recent)
    first = max(card_checks.first_draw, state.play.last_draw - LONGEST_REBUILD)
    return RunningChecks(checks, checks, state.shoe.number, card_checks.amendments, first, first - 1)


def _values(change: Change, first: int, last: int) -> dict[int, Card | None]:
    amended, stored = change.state.card_checks.amended, min(last, change.before.play.last_draw)
    secrets = [*(change.records.secrets(first, stored) if first <= stored else ()), *change.secrets]
    read = {secret.draw: Card(secret.card) for secret in secrets}
    real = (draw for draw in range(first, last + 1) if draw not in amended or amended[draw])
    return {draw: amended.get(draw) or read.get(draw) for draw in real}
