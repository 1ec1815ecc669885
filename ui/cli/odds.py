"""`dealer-assist odds`: a rule set's exact odds, as tables for people or JSON for programs."""

import json
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from textwrap import fill
from typing import Annotated, Any

import typer

from dealer_assist.game.notation import PLAIN
from dealer_assist.game.odds import Odds, WagerOdds, exact_odds
from dealer_assist.game.presets import rules_name
from dealer_assist.game.rules import Rules
from ui.cli.rules import PAGE_WIDTH, PresetOption, RulesFileOption, chosen_rules

commands = typer.Typer()

_COMPARED_DECKS = {1, 2, 4, 6, 8, 12, 16}
_COMPARED_TIE_ODDS = {10, 11, 12}
_LONGEST_FRACTION = 30

_TITLES = {
    "war": "Initial Wager, going to war",
    "surrender": "Initial Wager, surrendering",
    "tie": "Tie Wager on the first deal",
    "war_tie": "Tie Wager on the war deal",
}
_OUTCOMES = {
    "win": "Win",
    "lose": "Lose",
    "surrender": "Tie, surrender",
    "war_win": "Tie, win the war",
    "war_lose": "Tie, lose the war",
    "war_tie": "Tie, tie again",
}


@commands.command()
def odds(
    config: RulesFileOption = None,
    preset: PresetOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write one JSON object, for programs.")] = False,
    compare: Annotated[
        bool, typer.Option("--compare", help="Show the house edge across decks and tie odds.")
    ] = False,
) -> None:
    """Print the exact odds and house edge of a house's rules."""
    rules = chosen_rules(config, preset)
    if as_json:
        print(json.dumps(_report(rules) | ({"compare": _comparison(rules)} if compare else {})))
        return
    print(fill(f"Casino War odds: {rules_name(rules)}", PAGE_WIDTH))
    for line in _comparison_tables(rules) if compare else _wager_tables(rules):
        print(line)
    print()
    for note in _assumptions(rules):
        print(fill(note, PAGE_WIDTH, initial_indent="- ", subsequent_indent="  "))


def _wagers(odds: Odds) -> dict[str, WagerOdds | None]:
    return {"war": odds.war, "surrender": odds.surrender, "tie": odds.tie, "war_tie": odds.war_tie}


def _assumptions(rules: Rules) -> Iterator[str]:
    yield "The odds are for one seat, off the top of a full shoe. They are exact, not simulated."
    if rules.shuffle == "batches":
        yield "Only the batch in the shoe counts, not the one in the shuffler."
    if rules.surrender:
        yield (
            "Surrender is taken to return exactly half. The table rounds that half up, so a wager whose "
            f"half is no multiple of {PLAIN.spoken(rules.smallest_chip)} loses a little less."
        )
    if rules.second_tie == "war_again":
        yield (
            "Wars repeat until one is decided. If the shoe runs out, the burned cards are shuffled and "
            "dealt, and the face-up cards stay out."
        )


def _report(rules: Rules) -> dict[str, Any]:
    wagers = _wagers(exact_odds(rules))
    return {
        "house_edge": {name: _edge(wagers[name]) for name in ("war", "surrender", "tie")},
        "wagers": {name: _figures(wager) if wager else None for name, wager in wagers.items()},
        "rules": rules.model_dump(),
        "assumptions": list(_assumptions(rules)),
    }


def _edge(wager: WagerOdds | None) -> str | None:
    return str(wager.edge) if wager else None


def _figures(wager: WagerOdds) -> dict[str, Any]:
    return {
        "chances": {outcome: str(chance) for outcome, chance in wager.chances.items()},
        "house_edge": str(wager.edge),
        "return_per_wager": str(wager.return_per_wager),
        "return_on_staked": str(wager.return_on_staked),
        "variance": str(wager.variance),
        "standard_deviation": wager.standard_deviation,
    }


def _variations(rules: Rules) -> dict[int, dict[int, Odds]]:
    """By decks and then by tie odds. A regulation may not allow them all; they are only for comparing."""
    tie_odds = sorted(_COMPARED_TIE_ODDS | {rules.tie_odds} - {0})
    return {
        decks: {
            pays: exact_odds(rules.model_copy(update={"decks_per_shoe": decks, "tie_odds": pays}))
            for pays in tie_odds
        }
        for decks in sorted(_COMPARED_DECKS | {rules.decks_per_shoe})
    }


def _comparison(rules: Rules) -> list[dict[str, Any]]:
    return [
        {
            "decks_per_shoe": decks,
            "tie_odds": pays,
            "house_edge": {name: _edge(wager) for name, wager in _wagers(odds).items()},
        }
        for decks, by_tie_odds in _variations(rules).items()
        for pays, odds in by_tie_odds.items()
    ]


def _comparison_tables(rules: Rules) -> Iterator[str]:
    tables: dict[str, dict[int, dict[str, str]]] = {}
    for decks, by_tie_odds in _variations(rules).items():
        for pays, odds in by_tie_odds.items():
            for name, wager in _wagers(odds).items():
                if wager:
                    title, _, played = _TITLES[name].partition(", ")
                    row = tables.setdefault(title, {}).setdefault(decks, {})
                    row[played.capitalize() or f"{pays} to 1"] = _percent(wager.edge)
    for title, rows in tables.items():
        lines = [["Decks", *rows[rules.decks_per_shoe], ""]]
        for decks, row in rows.items():
            lines.append([str(decks), *row.values(), "this shoe" if decks == rules.decks_per_shoe else ""])
        yield f"\nHouse edge: {title}"
        yield from _aligned(lines)


def _wager_tables(rules: Rules) -> Iterator[str]:
    yield f"Decks in the shoe: {rules.decks_per_shoe}"
    for name, wager in _wagers(exact_odds(rules)).items():
        yield f"\n{_TITLES[name]}" + ("" if wager else ": not offered")
        if wager:
            yield from _aligned(_wager_rows(wager))


def _wager_rows(wager: WagerOdds) -> Iterator[Sequence[str]]:
    for outcome, chance in wager.chances.items():
        nets = [f"{'+' * (end.net > 0)}{end.net}" for end in wager.endings if end.outcome == outcome]
        net = nets[0] if len(nets) == 1 else f"{nets[0]}, {nets[1]}, ..."
        yield _row(f"{_OUTCOMES[outcome]} ({net})", chance)
    yield _row("House edge" + (" (favours the player)" if wager.edge < 0 else ""), wager.edge)
    if wager.staked == 1:
        yield _row("Return", wager.return_per_wager)
    else:
        yield _row("Return per Initial Wager", wager.return_per_wager)
        yield _row("Return on everything staked", wager.return_on_staked)
    yield "Standard deviation", f"{wager.standard_deviation:.4f} ", ""


def _row(label: str, figure: Fraction) -> Sequence[str]:
    exact = str(figure)
    return f"{label:<32}", _percent(figure), exact if len(exact) <= _LONGEST_FRACTION else "(in --json)"


def _percent(figure: Fraction) -> str:
    return f"{float(figure):9.4%}"


def _aligned(rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """Figures to the right of their columns, and the words of the first and last columns to the left."""
    table = list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for first, *figures, last in table:
        middle = (figure.rjust(width) for figure, width in zip(figures, widths[1:-1], strict=True))
        yield "   ".join((f"  {first.ljust(widths[0])}", *middle, last)).rstrip()
