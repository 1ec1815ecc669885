"""A rule set in plain words, for a table's rack card or a rules filing."""

from collections.abc import Iterator

from dealer_assist.game.notation import PLAIN
from dealer_assist.game.rules import Rules


def rules_in_words(rules: Rules) -> dict[str, list[str]]:
    """Sentences under their headings, in the order that a player meets them."""
    sections = {
        "The deal": _deal(rules),
        "A tie": _tie(rules),
        "War": _war(rules),
        "The Tie Wager": _tie_wager(rules),
        "The cards": _cards(rules),
        "Points": _points(rules),
        "The session": _session(rules),
    }
    return {heading: said for heading, sentences in sections.items() if (said := list(sentences))}


def paytable(rules: Rules) -> dict[str, str]:
    """What can happen, and what it does to the wagers."""
    lines = {"Higher card": "Initial Wager pays 1 to 1", "Lower card": "Initial Wager loses"}
    if rules.surrender:
        lines["Tie, surrender"] = "Half the Initial Wager loses"
    if rules.second_tie == "war_again":
        lines["War, higher card"] = "Every War Wager pays 1 to 1; Initial Wager is returned"
        lines["War, lower card"] = "Initial Wager and every War Wager lose"
        lines["War, tie again"] = "Another War Wager, and another war"
    else:
        lines["War, higher card"] = "War Wager pays 1 to 1; Initial Wager is returned"
        lines["War, lower card"] = "Initial Wager and War Wager lose"
        lines["War, tie again"] = f"War Wager pays {rules.second_tie_odds} to 1; Initial Wager is returned"
    if rules.tie_odds:
        lines["Tie Wager"] = f"Pays {rules.tie_odds} to 1 on a tie; otherwise loses"
    return lines


def _deal(rules: Rules) -> Iterator[str]:
    yield "Aces are high, twos are low, and suits do not count."
    yield "Each player places an Initial Wager before any card is dealt."
    if rules.burn_each_round:
        yield f"The dealer burns {_count(rules.burn_each_round, 'card')} before each round."
    yield "Each player gets one card face up, clockwise from the dealer's left. The dealer gets the last."
    yield "A card higher than the dealer's wins 1 to 1. A lower card loses."


def _tie(rules: Rules) -> Iterator[str]:
    if not rules.surrender:
        yield "A player whose card ties the dealer's goes to war. There is no surrender."
        return
    yield "Each player whose card ties the dealer's chooses to surrender or to go to war."
    step = PLAIN.spoken(rules.smallest_chip)
    payable = "" if rules.chips.can_make(rules.smallest_chip) else " that the chips can make"
    yield (
        "A player who surrenders loses half the Initial Wager. "
        f"The half returned is rounded up to a multiple of {step}{payable}."
    )
    yield "If every tied player surrenders, there is no war."


def _war(rules: Rules) -> Iterator[str]:
    yield "A player goes to war by placing a War Wager equal to the Initial Wager."
    yield _war_burns(rules)
    yield {
        "players_first": "Each player at war gets a second card face up, and then the dealer does.",
        "dealer_first": "The dealer gets a second card face up, and then each player at war does.",
    }[rules.war_order]
    yield "The dealer's one war card is compared with that of every player at war."
    yield "A higher card wins 1 to 1 on the War Wager, and the Initial Wager is returned."
    yield "A lower card loses both wagers."
    if rules.second_tie == "war_again":
        yield (
            "A player who ties again adds another War Wager, and the war is dealt again in the same way "
            "until it is decided, with no surrender. A win pays 1 to 1 on every War Wager and returns the "
            "Initial Wager. A loss takes them all."
        )
    else:
        odds = rules.second_tie_odds
        yield f"A second tie wins {odds} to 1 on the War Wager, and the Initial Wager is returned."


def _war_burns(rules: Rules) -> str:
    if not rules.war_burn:
        return "No card is burned in a war."
    sides = ("the players' war cards", "the dealer's war card")
    first, second = sides if rules.war_order == "players_first" else reversed(sides)
    burns = _count(rules.war_burn, "card")
    when = {
        "once": "the first war card",
        "players_and_dealer": f"{first}, and {burns} again before {second}",
        "every_card": "every war card",
    }[rules.war_burn_at]
    return f"The dealer burns {burns} before {when}."


def _tie_wager(rules: Rules) -> Iterator[str]:
    if not rules.tie_odds:
        return
    company = "with or without" if rules.tie_alone else "but only together with"
    yield f"A player may place a Tie Wager before the deal, {company} an Initial Wager."
    yield f"It wins {rules.tie_odds} to 1 if the player's first card ties the dealer's, and otherwise loses."
    yield "It is settled on that deal alone, whatever a war brings."
    if rules.tie_alone:
        yield "A player with only a Tie Wager gets one card and never goes to war."
    if not rules.tie_on_war:
        yield "No Tie Wager is taken on a war."
        return
    yield "A player who goes to war may place a new Tie Wager on the war cards, at the same odds."
    if rules.second_tie == "war_again":
        yield "No Tie Wager is taken on a repeated war."


def _cards(rules: Rules) -> Iterator[str]:
    decks = f"{_count(rules.decks_per_shoe, 'deck')} of 52 cards"
    yield {
        "hand": f"The game is dealt from {decks}, shuffled by hand.",
        "continuous": f"The game is dealt from {decks}, which go back into a shuffler after every round.",
        "batches": (
            f"The game is dealt from {decks}. Two such batches with different back colours, "
            f"{2 * rules.decks_per_shoe} decks in all, take turns: one is dealt while the other is in an "
            "automated shuffler."
        ),
    }[rules.shuffle]
    if rules.shuffle != "continuous":
        yield _end_of_shoe(rules)
    if rules.burn_new_shoe:
        when = "when the shuffler is first loaded" if rules.shuffle == "continuous" else "from each new shoe"
        yield f"The dealer burns {_count(rules.burn_new_shoe, 'card')} {when}."
    if rules.burn_new_dealer:
        yield f"A dealer who takes over the table burns {_count(rules.burn_new_dealer, 'card')}."
    if rules.card_hours:
        yield f"The cards are changed at least once in {_count(rules.card_hours, 'hour')}."


def _end_of_shoe(rules: Rules) -> str:
    if not rules.cover_card:
        return (
            "There is no cover card. The cards are dealt to the bottom, and reshuffled before a round "
            "or a war that too few remain for."
        )
    then = "the batches change places" if rules.shuffle == "batches" else "the cards are shuffled"
    return (
        "A cover card goes in about a quarter from the back. When it comes out the round is finished, "
        f"war included, and then {then}."
    )


def _points(rules: Rules) -> Iterator[str]:
    if rules.points:
        yield "The game is played for points, not money."
        stack = PLAIN.spoken(rules.starting_stack)
        yield f"Each player starts with a stack of {stack}, which may go below zero."


def _session(rules: Rules) -> Iterator[str]:
    limits = ((rules.session_rounds, "round"), (rules.session_minutes, "minute"))
    if lengths := [_count(limit, unit) for limit, unit in limits if limit]:
        sooner = ", whichever comes first" if len(lengths) > 1 else ""
        yield f"The session ends after {' or '.join(lengths)}{sooner}. The stacks are then ranked."


def _count(number: float, thing: str) -> str:
    return f"{number:,g} {thing}{'' if number == 1 else 's'}"
