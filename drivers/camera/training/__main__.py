"""`python -m drivers.camera.training`: draws cards and chips, trains the networks and writes the models."""

import argparse
import logging
from math import inf
from pathlib import Path
from random import Random
from time import monotonic

import cv2
import torch

# Each stage has a seed of its own, so that it gives the same result alone as after the others.
_SEEDS = {
    "detector": 1,
    "reader": 2,
    "validation": 3,
    "stack-finder": 4,
    "stack-reader": 5,
    "stack-validation": 6,
}
_PARTS = {"cards": list(_SEEDS)[:3], "chips": list(_SEEDS)[3:]} | {stage: [stage] for stage in _SEEDS}


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Train the networks: for cards on one core, and for chips on a GPU if there is one."
    )
    parser.add_argument("--only", choices=_PARTS, help="run the cards' stages, the chips' or one alone")
    parser.add_argument("--effort", type=float, default=1, help="scales both the pictures and the steps")
    parser.add_argument("--minutes", type=float, default=inf, help="cut each stage's steps to fit this time")
    parser.add_argument(
        "--resume",
        type=int,
        default=0,
        metavar="N",
        help="train a reader or a stack model on, for the Nth time",
    )
    parser.add_argument("--fonts", type=Path, default=Path(".tools/fonts"), help="where fonts are unpacked")
    parser.add_argument("--models", type=Path, default=Path(__file__).parent.parent / "models")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    options.models.mkdir(parents=True, exist_ok=True)

    for stage in _PARTS.get(options.only, _SEEDS):
        logging.info("Stage: %s", stage)
        # A model that is trained on needs pictures that it has not seen.
        seed = _SEEDS[stage] + 100 * options.resume
        rng, deadline = Random(seed), monotonic() + options.minutes * 60
        torch.manual_seed(seed)
        cv2.setRNGSeed(seed)
        # Imported by stage, since a machine that is hired for its GPU may lack what the cards need.
        if stage == "stack-validation":
            from drivers.camera.training.stacks.validation import validate

            validate(rng, options.effort, options.models)
        elif stage.startswith("stack-"):
            from drivers.camera.training.stacks.stages import train

            train(stage, rng, options.effort, deadline, options.models, options.resume)
        else:
            from drivers.camera.training.stages import run

            run(stage, rng, options.effort, deadline, options.models, options.fonts, options.resume)


if __name__ == "__main__":
    main()
