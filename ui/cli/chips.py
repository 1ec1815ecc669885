"""`dealer-assist chips`: read the stacks in photographs, and measure how well that goes."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from ui.cli.photos import AnnotateOption, FolderArgument, ImagesArgument, check_copies, write_each

commands = typer.Typer()
chips = typer.Typer(
    help="Read stacks of chips as the low cameras do, and set those up.", no_args_is_help=True
)
commands.add_typer(chips, name="chips")

ExamplesOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER", help="Photographs of each colour, and their labels.csv, to name chips by."
    ),
]


class _Read(NamedTuple):
    """Each is None unless it is sure."""

    number: int | None
    names: list[str] | None


@chips.command()
def read(images: ImagesArgument, examples: ExamplesOption = None, annotate: AnnotateOption = None) -> None:
    """Write one JSON object for each image of a stack, with its count and colours where they are sure."""
    read_stack = _stack_reader(examples, annotate)
    write_each(images, lambda image: dict(zip(("count", "chips"), read_stack(image), strict=True)))


@chips.command("score")
def score_folder(
    folder: FolderArgument, examples: ExamplesOption = None, annotate: AnnotateOption = None
) -> None:
    """Measure the reader on your own photographs, against the chips that labels.csv says they show."""
    from drivers.camera.chips.labels import load_stack_labels, written

    labels, read_stack = load_stack_labels(folder), _stack_reader(examples, annotate)
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for label in labels:
        number, names = read_stack(label.photo)
        counted, named = _outcome(number, len(label.chips)), _outcome(names, list(label.chips))
        if "wrong" in (counted, named):
            said = written(names) if names else number
            print(f"{label.photo}: WRONG {said}, not {written(label.chips) or 'none'}", flush=True)
        elif number is None or (examples and names is None):
            print(f"{label.photo}: unsure of the {'colours' if number else 'count'}", flush=True)
        for group in (*label.groups, "All"):
            tallies[group].update(("stacks", f"count {counted}", f"colours {named}"))
    parts, width = ("count", "colours") if examples else ("count",), max(map(len, tallies))
    print(
        f"\n{'':{width}}  Stacks"
        + "".join(f"  {part.title() + ' right':>13}  Unsure  Wrong" for part in parts)
    )
    for group in sorted(tallies, key=lambda group: (group == "All", group)):
        tally = tallies[group]
        print(f"{group:{width}}  {tally['stacks']:6}" + "".join(_figures(tally, part) for part in parts))


def _stack_reader(examples: Path | None, copies: Path | None) -> Callable[[Path], _Read]:
    from drivers.camera.chips.examples import load_palette
    from drivers.camera.chips.reader import StackReader
    from drivers.camera.photos import annotated_stack, load_photo, save_copy

    check_copies(copies)
    reader = StackReader()
    palette = load_palette(examples, reader, _warn) if examples else None

    def read_stack(image: Path) -> _Read:
        picture = load_photo(image)
        reading = reader.read(picture)
        names = palette.name(reading.layers) if palette and reading.count else None
        if copies:
            save_copy(annotated_stack(picture, reading, names), copies, image.stem)
        return _Read(reading.count, names)

    return read_stack


def _warn(text: str) -> None:
    print(f"dealer-assist: {text}", file=sys.stderr)


def _outcome(said: object, shown: object) -> str:
    return "unsure" if said is None else "right" if said == shown else "wrong"


def _figures(tally: Counter[str], part: str) -> str:
    right, unsure, wrong = (tally[f"{part} {outcome}"] for outcome in ("right", "unsure", "wrong"))
    return f"  {right:5} {right / tally['stacks']:7.1%}  {unsure:6}  {wrong:5}"
