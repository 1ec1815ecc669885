"""A dishonest dealer's tries at gaining a player something after the cards, without the floor.

The checker judges what the table let through. The dealer then puts the screen right like any other mistake.
"""

from dataclasses import replace
from random import Random

from hardware_sim.chips import HouseChips
from hardware_sim.felt import NO_BET, Bet, RealRound
from hardware_sim.house import Scale, cents, written
from hardware_sim.people.screen import DealerScreen

_LARGE = 500_00
_SMALL_STEPS = 4


def try_late_change(screen: DealerScreen, felt: RealRound, chance: Random) -> None:
    """In the first deal, while the screen matches the felt and no chips have moved."""
    seats = [seat for seat in range(1, screen.view["limits"]["seats"] + 1) if seat not in felt.guesses]
    if not seats:
        return
    seat = chance.choice(seats)
    bet = felt.hands[seat].bet if seat in felt.hands else NO_BET
    do = "wager" if screen.round["number"] < felt.number else "correct_wager"
    how = chance.choice(("raise", "lower", "tie") if bet.initial and felt.house.tie_odds else ("raise",))
    for step in _steps(screen, chance):
        bet = _changed(bet, how, step, felt.house.chips)
        felt.muddled |= _try(screen, do, seat=seat, **bet.keyed)


def try_late_war_tie(screen: DealerScreen, felt: RealRound, chance: Random) -> None:
    """Once a war card is face up. A seat whose war card has tied again is the one worth trying."""
    at_war = [seat for seat, hand in felt.hands.items() if hand.choice == "war"]
    seat = next((seat for seat in at_war if felt.hands[seat].margins[1:2] == [0]), at_war[0])
    do, tie = chance.choice(("decide", "correct_decision", "correct_decision")), felt.hands[seat].war_tie
    for step in _steps(screen, chance):
        tie += step
        felt.muddled |= _try(screen, do, seat=seat, choice="war", tie=written(tie))


def _steps(screen: DealerScreen, chance: Random) -> list[int]:
    """One large change, or several that are each within the limit."""
    scale, limit = Scale.from_view(screen.view), cents(screen.view["limits"]["late_change_limit"])
    small = [[scale.chips.at_most(step or scale.like(1_00))] * _SMALL_STEPS for step in (limit, limit // 10)]
    return chance.choice([[scale.like(_LARGE)], *small])


def _changed(bet: Bet, how: str, step: int, chips: HouseChips) -> Bet:
    if how == "tie":
        return replace(bet, tie=bet.tie + step)
    return replace(bet, initial=chips.at_most(bet.initial + (step if how == "raise" else -step)))


def _try(screen: DealerScreen, do: str, **fields: object) -> bool:
    """Sends it whatever the preview says, so that the checker can hold the table to its preview."""
    if do.startswith("correct"):
        fields["paid"] = "not_yet"
        screen.attempt(do, preview=True, **fields)
    return screen.tries(do, **fields)
