"""What the commands that read photographs share, whether of cards or of chips."""

import json
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated

import typer

from dealer_assist.mistakes import Mistake

ImagesArgument = Annotated[
    list[str], typer.Argument(metavar="IMAGE...", help="JPEG, PNG, WebP, BMP or TIFF.")
]
FolderArgument = Annotated[Path, typer.Argument(metavar="FOLDER", help="Photographs, and their labels.csv.")]
AnnotateOption = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Also save a copy of each image there, marked with what was read."),
]


def check_copies(folder: Path | None) -> None:
    from drivers.camera.photos import is_photo_name

    if folder and is_photo_name(folder):
        raise Mistake(f"--annotate takes the folder to save copies in, not the image {folder}")


def write_each(images: list[str], read: Callable[[Path], Mapping[str, object]]) -> None:
    """One JSON line for each image. The status is 1 if any was refused."""
    refused = False
    for image in images:
        try:
            print(json.dumps({"file": image, **read(Path(image))}), flush=True)
        except Mistake as mistake:
            # One bad file among many should not cost the rest.
            print(f"dealer-assist: {mistake}", file=sys.stderr)
            refused = True
    if refused:
        raise typer.Exit(1)
