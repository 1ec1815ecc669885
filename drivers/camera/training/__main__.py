"""`python -m drivers.camera.training`: draws the cards, trains both networks and writes the models."""

import argparse
import logging
from math import inf
from pathlib import Path
from random import Random
from time import monotonic

import cv2
import torch

from drivers.camera.detector import Detector
from drivers.camera.recogniser import Recogniser
from drivers.camera.training.detector import train_detector
from drivers.camera.training.fonts import HELD_OUT, TRAINED, fetch_fonts
from drivers.camera.training.glyphs import Glyphs
from drivers.camera.training.reader import train_reader
from drivers.camera.training.scenes import Studio
from drivers.camera.training.validation import validate

# Each stage has a seed of its own, so that it gives the same result alone as after the others.
_SEEDS = {"detector": 1, "reader": 2, "validation": 3}


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the card recogniser on one CPU core.")
    parser.add_argument("--only", choices=_SEEDS, help="run this stage alone")
    parser.add_argument("--effort", type=float, default=1, help="scales both the pictures and the steps")
    parser.add_argument("--minutes", type=float, default=inf, help="cut each stage's steps to fit this time")
    parser.add_argument("--fonts", type=Path, default=Path(".tools/fonts"), help="where fonts are unpacked")
    parser.add_argument("--models", type=Path, default=Path(__file__).parent.parent / "models")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    options.models.mkdir(parents=True, exist_ok=True)
    detector, reader = options.models / "detector.onnx", options.models / "reader.onnx"

    for stage in [options.only] if options.only else _SEEDS:
        logging.info("Stage: %s", stage)
        rng, deadline = Random(_SEEDS[stage]), monotonic() + options.minutes * 60
        torch.manual_seed(_SEEDS[stage])
        cv2.setRNGSeed(_SEEDS[stage])
        fonts = fetch_fonts(HELD_OUT if stage == "validation" else TRAINED, options.fonts)
        studio = Studio(Glyphs(fonts, rng), rng)
        if stage == "detector":
            train_detector(studio, rng, options.effort, deadline, detector)
        elif stage == "reader":
            train_reader(studio, rng, options.effort, deadline, Detector(detector), reader)
        else:
            validate(studio, rng, options.effort, Recogniser(options.models))


if __name__ == "__main__":
    main()
