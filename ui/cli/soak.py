"""`dealer-assist soak`."""

import json
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from secrets import randbelow
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from dealer_assist.mistakes import Mistake

commands = typer.Typer()

MOST_ROUNDS = 100_000


@commands.command()
def soak(
    seed: Annotated[int | None, typer.Option(min=0, help="Replays a run. A new one if left out.")] = None,
    rounds: Annotated[int, typer.Option(min=1, max=MOST_ROUNDS, help="For each seed.")] = 1_000,
    seeds: Annotated[int, typer.Option(min=1, help="Run this many seeds, counting up from --seed.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="One object for each seed that passes.")] = False,
    results: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Keeps each seed that passes, and skips those that it has. --seed is then 1 by default.",
        ),
    ] = None,
) -> None:
    """Deal faulty rounds on a simulated table, and hold its record to the felt."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from hardware_sim.soak import run

    if seed is None:
        seed = 1 if results else randbelow(1_000_000)
    passed, screen = _passed(results, rounds) if results else set(), Console(stderr=True)
    to_run = [each for each in range(seed, seed + seeds) if each not in passed]
    if len(to_run) < seeds:
        print(f"Seeds that have passed already: {seeds - len(to_run):,} of {seeds:,}.", file=sys.stderr)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Rich prints above its bar by sending standard output to the bar's own stream.
    progress = Progress(
        *columns,
        console=screen,
        transient=True,
        disable=not screen.is_terminal,
        redirect_stdout=sys.stdout.isatty(),
    )
    with progress:
        bar = progress.add_task("", total=rounds * len(to_run))
        for each in to_run:
            progress.update(bar, description=f"Seed {each}")
            with TemporaryDirectory(prefix="dealer-assist-soak-") as folder:
                try:
                    happened = run.soak(Path(folder), each, rounds, dealt=lambda: progress.advance(bar))
                except run.SoakFailed as failure:
                    again = f"dealer-assist soak --seed {each} --rounds {rounds}"
                    raise Mistake(f"{failure}\nTo replay it: {again}") from None
            counts = dict(sorted(happened.items()))  # Sorted, so a seed always prints the same.
            result = json.dumps({"seed": each, "happened": counts})
            if results:
                with results.open("a", encoding="utf-8") as file:
                    print(result, file=file)
            print(result if as_json else _summary(each, happened), flush=True)


def _passed(results: Path, rounds: int) -> set[int]:
    """The seeds that have passed at least that many rounds. It makes the file, so a wrong path fails now."""
    try:
        with results.open("a+", encoding="utf-8", errors="replace") as file:
            file.seek(0)
            lines = file.readlines()
            if lines and not lines[0].startswith('{"seed"'):
                raise Mistake(f"{results} holds something other than the soak's results.")
            if lines and not lines[-1].endswith("\n"):
                print(file=file)
    except OSError as error:
        raise Mistake(f"Cannot keep the results in {results}: {error.strerror}.") from None
    passed = set()
    for line in lines:
        # A power cut can leave half a line. That seed is run again.
        with suppress(ValueError, KeyError, TypeError):
            result = json.loads(line)
            if result["happened"]["round"] >= rounds:
                passed.add(result["seed"])
    return passed


def _summary(seed: int, happened: Counter[str]) -> str:
    from hardware_sim.faults import Fault

    counts = {
        "dealer mistakes": sum(happened[fault.name.lower()] for fault in Fault if fault.part == "dealer"),
        "device faults": sum(happened[fault.name.lower()] for fault in Fault if fault.part != "dealer"),
        "corrections": happened["correction"],
        "disk failures": happened["alert storage_failed"],
        "markers": happened["marker issued"],
        "changes of chips": happened["new chips"] + happened["new currency"],
        "restarts": happened["restart"],
        "pit outages": happened["pit_outage"],
        "requests from the pit": happened["pit request"],
    }
    trouble = ", ".join(f"{name} {count:,}" for name, count in counts.items())
    rounds = f"Rounds {happened['round']:,}, hands a round {happened['hand'] / happened['round']:.1f}"
    return f"Seed {seed} passed. {rounds}, rule sets {happened['shift']:,}; {trouble}."
