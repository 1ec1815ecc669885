"""The stages that train and validate the card recogniser."""

from pathlib import Path
from random import Random

from drivers.camera.detector import Detector
from drivers.camera.recogniser import Recogniser
from drivers.camera.training.detector import train_detector
from drivers.camera.training.fonts import HELD_OUT, TRAINED, fetch_fonts
from drivers.camera.training.glyphs import Glyphs
from drivers.camera.training.reader import train_reader
from drivers.camera.training.scenes import Studio
from drivers.camera.training.validation import validate


def run(
    stage: str, rng: Random, effort: float, deadline: float, models: Path, fonts: Path, resume: bool
) -> None:
    studio = Studio(Glyphs(fetch_fonts(HELD_OUT if stage == "validation" else TRAINED, fonts), rng), rng)
    detector, reader = models / "detector.onnx", models / "reader.onnx"
    if stage == "detector":
        train_detector(studio, rng, effort, deadline, detector)
    elif stage == "reader":
        train_reader(studio, rng, effort, deadline, Detector(detector), reader, resume)
    else:
        validate(studio, rng, effort, Recogniser(models))
