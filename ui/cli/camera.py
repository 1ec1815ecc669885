"""`dealer-assist camera`: read the cards in photographs, measure how well that goes, and calibrate."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from ui.cli.chip_setup import calibrate_cameras
from ui.cli.options import DEFAULT_CONFIG, ConfigOption
from ui.cli.photos import AnnotateOption, FolderArgument, ImagesArgument, check_copies, write_each

if TYPE_CHECKING:
    from drivers.camera.labels import Label, Score
    from drivers.camera.recogniser import Recogniser

commands = typer.Typer()
camera = typer.Typer(help="Read cards as the overhead camera does.", no_args_is_help=True)
commands.add_typer(camera, name="camera")


@camera.command()
def read(images: ImagesArgument, annotate: AnnotateOption = None) -> None:
    """Write one JSON object for each image, with the cards that it surely shows."""
    from drivers.camera.recogniser import Recogniser

    check_copies(annotate)
    recogniser = Recogniser()
    write_each(images, lambda image: {"cards": _sure_cards(recogniser, image, annotate)})


@camera.command("score")
def score_folder(folder: FolderArgument, annotate: AnnotateOption = None) -> None:
    """Measure the recogniser on your own photographs, against the cards that labels.csv says they show."""
    from drivers.camera.labels import load_labels, score
    from drivers.camera.recogniser import Recogniser

    labels, recogniser, scores = load_labels(folder), Recogniser(), {}
    for label in labels:
        scores[label] = result = score(label.cards, _sure_cards(recogniser, label.photo, annotate))
        faults = {"WRONG": result.wrong, "missed": result.missed, "no suit for": result.rank_only}
        if said := "; ".join(f"{fault} {' '.join(cards)}" for fault, cards in faults.items() if cards):
            print(f"{label.photo}: {said}", flush=True)
    groups = list(_groups(labels))
    width = max(len(name) for name, _ in groups)
    print(f"\n{'':{width}}  Photos  Cards  Right          Rank only  Missed  Wrong")
    for name, members in groups:
        print(f"{name:{width}}  {_figures([scores[label] for label in members])}")


def _sure_cards(recogniser: "Recogniser", image: Path, copies: Path | None) -> list[str]:
    from drivers.camera.photos import annotated, load_photo, save_copy

    picture = load_photo(image)
    readings = recogniser.read(picture)
    if copies:
        save_copy(annotated(picture, readings), copies, image.stem)
    return [reading.code for reading in readings if reading.sure]


def _groups(labels: Sequence["Label"]) -> Iterator[tuple[str, Sequence["Label"]]]:
    for source in sorted({label.source for label in labels} - {""}):
        yield source, [label for label in labels if label.source == source]
    for name, overlap in (("No overlap", False), ("Overlap", True)):
        if members := [label for label in labels if label.overlap is overlap]:
            yield name, members
    yield "All", labels


def _figures(scores: Sequence["Score"]) -> str:
    right, rank_only = sum(len(each.right) for each in scores), sum(len(each.rank_only) for each in scores)
    missed, wrong = sum(len(each.missed) for each in scores), sum(len(each.wrong) for each in scores)
    cards = right + rank_only + missed
    share = f"{right / cards:.1%}" if cards else ""
    return f"{len(scores):6}  {cards:5}  {right:5} {share:>7}  {rank_only:9}  {missed:6}  {wrong:5}"


@camera.command()
def calibrate(config: ConfigOption = DEFAULT_CONFIG) -> None:
    """Mark the cards' areas and the chips' spots on the live pictures. The table may be running."""
    calibrate_cameras(config, for_chips=False)
